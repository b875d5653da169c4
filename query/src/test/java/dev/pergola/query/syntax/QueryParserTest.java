package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.Trees.clauses;
import static dev.pergola.query.syntax.Trees.expression;
import static dev.pergola.query.syntax.Trees.show;
import static dev.pergola.query.syntax.Trees.statement;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            1 - 2 + 3                  ==> Arithmetic(1 [Step(SUBTRACT 2) Step(ADD 3)])
            a * b % c / d              ==> Arithmetic(a [Step(MULTIPLY b) Step(MODULO c) Step(DIVIDE d)])
            a OR b OR c                ==> Logical(OR [a b c])
            x<-1                       ==> Comparison(x LESS -1)
            - -x                       ==> Negate(Negate(x))
            -9223372036854775808       ==> -9223372036854775808
            [1_000, 0xff, .5, 1e3, +2] ==> ListOf([1000 255 0.5 1000.0 2])
            ['it''s', "a""b", 'C:\\']  ==> ListOf(['it's' 'a"b' 'C:\\'])
            '-- /* //'                 ==> '-- /* //'
            `a b`.`c``d`."e"           ==> Property(Property(`a b` `c`d`) `e`)
            "n".x                      ==> Property(`n` x)
            größe.高さ                  ==> Property(größe 高さ)
            X'00ff'                    ==> AP8=
            DATETIME '2024-05-17T11:30:00+02:00' ==> 2024-05-17T09:30:00Z
            {a: 1, 'b c': null}['a']   ==> Subscript(MapOf([Entry(a 1) Entry(`b c` null)]) 'a')
            [$a, $1, $`b c`]           ==> ListOf([Parameter(a) Parameter(1) Parameter(b c)])
            ? IN ? || ?                ==> In(Parameter(1) Arithmetic(Parameter(2) [Step(CONCATENATE Parameter(3))]))
            x NOT IN (1, NULL)         ==> Not(In(x ListOf([1 null])))
            x IN (1)                   ==> In(x ListOf([1]))
            x IN a.b                   ==> In(x Property(a b))
            x BETWEEN 1 AND 2 AND y    ==> Logical(AND [Between(x 1 2) y])
            x IS NOT NULL              ==> Not(IsNull(x))
            x = 1 IS TRUE              ==> IsTruth(Comparison(x EQUAL 1) truth)
            x LIKE 'a' ESCAPE '!'      ==> TextMatch(x LIKE 'a' '!')
            x STARTS WITH 'a'          ==> TextMatch(x STARTS_WITH 'a')
            x ENDS WITH 'a'            ==> TextMatch(x ENDS_WITH 'a')
            x NOT CONTAINS 'a'         ==> Not(TextMatch(x CONTAINS 'a'))
            x =~ 'a'                   ==> TextMatch(x REGEX 'a')
            x:A|!B&%                   ==> HasLabels(x Or([A And([Not(B) Wildcard()])]))
            COUNT(*)                   ==> CountRows()
            Sum(DISTINCT x)            ==> Function(sum distinct [x])
            CAST(cast AS Double Precision) ==> Cast(cast double precision)
            CASE x WHEN 1 THEN end ELSE 3 END ==> Case(x [Branch(1 end)] 3)
            CASE WHEN x THEN 2 END     ==> Case([Branch(x 2)])
            [a.desc, value, count, date, order, case.when] ==> ListOf([Property(a desc) value count date order Property(case when)])
            """)
    void readsExpressions(String text, String tree) {
        assertThat(show(expression(text))).isEqualTo(tree);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            (a:A {x: 1} WHERE b)    ==> Chain([VertexPattern(a A [Entry(x 1)] b)])
            (case:contains:`B c`)   ==> Chain([VertexPattern(case And([contains `B c`]))])
            (a)<-[e:R|S]-{2,}(b)    ==> Chain([VertexPattern(a) VertexPattern(b)] [EdgePattern(LEFT e Or([R S]) Quantifier(2 2147483647))])
            -[cost COST cost.x]->{3} ==> Chain([VertexPattern() VertexPattern()] [EdgePattern(RIGHT cost Property(cost x) Quantifier(3 3))])
            -[COST 2]-{,3}          ==> Chain([VertexPattern() VertexPattern()] [EdgePattern(EITHER 2 Quantifier(0 3))])
            (q = TRAIL (trail) WHERE c)? ==> Chain([VertexPattern() VertexPattern()] [Subpath(q TRAIL Chain([VertexPattern(trail)]) c Quantifier(0 1))])
            """)
    void readsChains(String text, String tree) {
        Clause.Match match = (Clause.Match) clauses("MATCH " + text).get(0);
        assertThat(show(match.paths().get(0).chain())).isEqualTo(tree);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                      ALL,             1, WALK
            ANY,                     ANY,             1, WALK
            ANY 3 SIMPLE,            ANY,             3, SIMPLE
            any = ANY SHORTEST,      ANY_SHORTEST,    1, WALK
            ALL SHORTEST TRAIL PATHS, ALL_SHORTEST,   1, TRAIL
            SHORTEST 4,              SHORTEST,        4, WALK
            SHORTEST 2 GROUPS,       SHORTEST_GROUPS, 2, WALK
            ANY CHEAPEST,            ANY_CHEAPEST,    1, WALK
            ALL CHEAPEST ACYCLIC,    ALL_CHEAPEST,    1, ACYCLIC
            """)
    void readsPathPrefixes(String prefix, PathPattern.Selector selector, int count, PathPattern.Mode mode) {
        PathPattern path = ((Clause.Match) clauses("MATCH " + prefix + " (a)").get(0))
                .paths()
                .get(0);
        assertThat(List.of(path.selector(), path.count(), path.mode())).containsExactly(selector, count, mode);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            FOR x IN l WITH ORDINALITY i     ==> [For(x l i 1)]
            LET a = 1, b = 2 FILTER WHERE a  ==> [Let([Binding(a 1) Binding(b 2)]) Filter(a)]
            CALL f(1, k => 2) YIELD vertex, value AS v ==> [Call(f [Argument(1) Argument(k 2)] [Yield(vertex) Yield(value v)])]
            ORDER BY a DESC SKIP 1 LIMIT 2 OFFSET 3 ==> [OrderAndPage(Paging([SortKey(a descending nullsFirst)] 1 2)) OrderAndPage(Paging(3))]
            SET a.x = 1, a += m, a = m, a:A:B ==> [Update([SetProperty(a x 1) SetProperties(a m) SetProperties(a m replace) AddLabels(a [A B])])]
            REMOVE a.x, a IS A DETACH DELETE a, b ==> [Update([RemoveProperty(a x) RemoveLabels(a [A])]) Delete(detach [a b])]
            MERGE (a) ON CREATE SET a.x = 1 SET a.y = 2 ==> [Merge(Chain([VertexPattern(a)]) [SetProperty(a x 1)]) Update([SetProperty(a y 2)])]
            RETURN DISTINCT *, ( a ) AS "B" GROUP BY a ORDER BY a NULLS FIRST ==> [Return(distinct star [Column(a `B` ( a ))] [a] Paging([SortKey(a nullsFirst)]))]
            """)
    void readsClauses(String text, String tree) {
        assertThat(show(clauses(text))).isEqualTo(tree);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            CREATE GRAPH IF NOT EXISTS g ANY ==> CreateGraph(g ifNotExists) ==> true
            DROP PROPERTY GRAPH IF EXISTS if ==> DropGraph(if ifExists mappingOnly) ==> true
            CREATE UNIQUE INDEX i ON EDGE R (a, b) ==> CreateIndex(i unique EDGE R [a b]) ==> true
            CREATE INDEX index ON VERTEX order (by) ==> CreateIndex(index VERTEX order [by]) ==> true
            DROP INDEX i                ==> DropIndex(i) ==> true
            ANALYZE GRAPH               ==> AnalyzeGraph() ==> true
            USE "my graph"              ==> Use(`my graph`) ==> false
            DESCRIBE GRAPH g            ==> DescribeGraph(g) ==> false
            show indexes                ==> Show(INDEXES) ==> false
            START TRANSACTION READ ONLY ==> StartTransaction(readOnly) ==> false
            COMMIT                      ==> Commit() ==> false
            ROLLBACK                    ==> Rollback() ==> false
            EXPLAIN USE g DELETE a      ==> Explain(Run(g Query([Stage(Block([Delete([a])]))]))) ==> false
            FILTER a NEXT FILTER b UNION ALL DELETE c ==> Run(Query([Stage(Block([Filter(a)])) Stage(Block([Filter(b)]) [Combination(UNION all Block([Delete([c])]))])])) ==> true
            """)
    void readsStatements(String text, String tree, boolean writes) {
        assertThat(show(statement(text))).isEqualTo(tree);
        assertThat(statement(text).writes()).isEqualTo(writes);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            FILTER a OR b XOR c AND NOT d = e OR f ==> FILTER a OR (b XOR (c AND (NOT (d = e)))) OR f
            FILTER a || b + c * -d.e - f || g      ==> FILTER a || (b + (c * (-(d.e))) - f) || g
            FILTER a != b                          ==> filter a <> b
            FILTER EXISTS { (a)->(b) WHERE c }     ==> FILTER EXISTS (MATCH (a)-[]->(b) WHERE c)
            FILTER a IS NOT LABELED A              ==> FILTER NOT a:A
            MATCH (p IS A&B)<->(q)<-(r)            ==> MATCH (p:A:B)-[]-(q)<-[]-(r)
            MATCH REPEATABLE ELEMENTS ALL WALK (a)-+(b)-*(c) ==> MATCH (a)-[]-{1,}(b)-[]-{0,}(c)
            MATCH (a) /* (b) */ // (c)             ==> MATCH (a) -- (d)
            FILTER count(*)--> all of them         ==> FILTER count(*)
            FILTER (a.x > 1) --(a note)            ==> FILTER a.x > 1
            """)
    void givesOneTreeToTwoSpellings(String one, String other) {
        assertThat(statement(one)).isEqualTo(statement(other));
    }

    @Test
    void splitsStatementsAndNumbersParametersThroughTheText() {
        List<ParsedStatement> statements = QueryParser.parse("; FILTER ? = ';😀' /* ; */ ;;\nFILTER ? -- ;");
        assertThat(statements).extracting(ParsedStatement::text).containsExactly("FILTER ? = ';😀'", "FILTER ?");
        assertThat(show(statements.get(1).statement())).contains("Parameter(2)");
        assertThat(QueryParser.parse(" -- nothing")).isEmpty();
    }

    @Test
    void takesEveryKeywordAsANameWhereOnlyANameFits() {
        for (int type = GrammarParser.ACYCLIC; Tokens.isKeyword(type); type++) {
            String word = Tokens.keyword(type);
            String text = "MATCH (w:w {w: 1})-[:w]->() RETURN a.w AS w";
            if (!Tokens.RESERVED.contains(type)) {
                text = "MATCH w = (w)-[w]->(w {w: w}) WHERE w = w RETURN w, w.w, f(w) AS w ORDER BY w DESC LIMIT w";
            }
            assertThat(show(statement(text.replace("w", word))))
                    .isEqualTo(show(statement(text.replace("w", "xyz"))).replace("xyz", word));
        }
    }
}
