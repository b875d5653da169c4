package dev.pergola.query.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorTest {
    private static final List<String> SAMPLES = List.of(
            "CREATE GRAPH IF NOT EXISTS g ANY ; USE g ; CREATE UNIQUE INDEX i ON VERTEX P ( id , b ) ; SHOW GRAPHS",
            "FOR e IN $edges MATCH ( a : P { id : e . a } ) , ( b ) INSERT ( a ) - [ : K { w : - 1.5 } ] -> ( b )",
            "MERGE ( p : P { id : 3 } ) ON CREATE SET p . v = 0 SET p += ? REMOVE p : Q DETACH DELETE p",
            "EXPLAIN MATCH p = ANY CHEAPEST TRAIL ( a ) <- [ r : R | ! S WHERE r . x IN ( 1 , 2 ) COST r . d ] - + ( b )",
            "MATCH ( a ) ( ( x ) - ( y ) ) { 1 , 3 } ( b ) FILTER NOT EXISTS { ( a ) -> ( ) } RETURN * NEXT RETURN 1",
            "RETURN DISTINCT CASE WHEN a IS NULL THEN [ 'x' , `y` ] [ 0 ] ELSE CAST ( b AS INT ) END , count ( * ) AS n",
            "CALL f ( k => DATE '2020-01-01' ) YIELD v RETURN v ORDER BY v DESC LIMIT 3 UNION ALL RETURN X'00' || \"a\"");

    private static CodedException failure(String text) {
        return catchThrowableOfType(CodedException.class, () -> QueryParser.parse(text));
    }

    @Test
    void pointsAtThePlace() {
        assertThat(failure("MATCH (a)\r\n\tWHERE a.x = '😀' AND RETURN a\nLIMIT 1"))
                .hasMessage("""
                line 2, column 22: expected a value, but found 'RETURN'. As a name, write it `RETURN`.
                   WHERE a.x = '😀' AND RETURN a
                                       ^""");
    }

    @Test
    void showsOnlyThePartOfALongLineThatMatters() {
        String sum = "1 + ".repeat(1000);
        assertThat(failure("RETURN " + sum + "\u001b" + sum).getMessage())
                .contains("column 4008", "U+001B")
                .doesNotContain("\u001b")
                .hasSizeLessThan(400);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            MATCH (a)-->(b) RETURN b        ==> 10 ==> --> is Cypher. In GQL, write -[]->
            MATCH (a) CALL (a) { SET a.n = 1 } ==> 22 ==> a subquery can only read
            CALL f() YIELD a AS b, c WHERE c ==> 26 ==> YIELD x WHERE c is Cypher. In GQL, write YIELD x FILTER c
            FILTER all(x IN y WHERE x)      ==> 8 ==> all(x IN list WHERE c) is Cypher. In GQL, write NOT EXISTS { FOR x IN list FILTER NOT c }
            MATCH (a:A {x: f(1)}) --> (b)   ==> 23 ==> write -[]->
            MATCH ()--(b)                   ==> 9  ==> write -[]-
            MATCH (a)<--(b)                 ==> 10 ==> write <-[]-
            MATCH (a) WHERE (a)-->()        ==> 20 ==> write -[]->
            MATCH (a) WHERE (a)-[:R]->()    ==> 22 ==> EXISTS { (a)-[]->(b) }
            MATCH (a)-[*1..3]->(b)          ==> 12 ==> write -[]->{1,3}
            MATCH (a)-[e:R*..5]->(b)        ==> 15 ==> write -[]->{1,5}
            MATCH (a)-[e*2]->(b)            ==> 13 ==> write -[]->{2}
            MATCH (a)-[:R*]->(b)            ==> 14 ==> -[]->+
            CREATE (n:A)                    ==> 1  ==> write INSERT (n)
            MATCH (a) CREATE (a)-[:R]->(a)  ==> 11 ==> write INSERT (n)
            MATCH (n) WITH n RETURN n       ==> 11 ==> RETURN n NEXT
            FOR n IN l WITH n RETURN n      ==> 12 ==> RETURN n NEXT
            unwind [1] AS x RETURN x        ==> 1  ==> FOR x IN list
            MATCH p = shortestPath((a)-[*]-(b)) ==> 11 ==> ANY SHORTEST
            RETURN allShortestPaths((a)-[*]-(b)) ==> 8 ==> ALL SHORTEST
            CREATE INDEX i FOR (n:A) ON (n.x) ==> 16 ==> ON VERTEX Label (property)
            CREATE CONSTRAINT c             ==> 8  ==> CREATE UNIQUE INDEX
            CREATE INDEX ON :A(x)           ==> 17 ==> ON VERTEX Label (property)
            MATCH ()-[:A|:B]->()            ==> 14 ==> write :A|B
            CALL db.labels()                ==> 6  ==> CALL procedures()
            FILTER exists(n.age)            ==> 8  ==> IS NOT NULL
            RETURN n {.name}                ==> 10 ==> write {name: n.name}
            RETURN reduce(s = 0, x IN l | s) ==> 8 ==> RETURN sum(x)
            RETURN a == 1                   ==> 11 ==> a single =
            RETURN a && b                   ==> 10 ==> Write AND.
            RETURN 1 < p.age < 5            ==> 18 ==> do not chain
            LOAD CSV FROM 'a.csv' AS row    ==> 1  ==> pergola import
            SHOW DATABASES                  ==> 6  ==> SHOW GRAPHS
            SELECT t - INTERVAL '1 day'     ==> 21 ==> date_add
            CREATE INDEX ON VERTEX A (x)    ==> 24 ==> needs a name
            MATCH n RETURN n                ==> 9  ==> MATCH (n)
            RETURN p.*                      ==> 10 ==> properties(x)
            RETURN p.Given Name             ==> 16 ==> backquotes
            MATCH ()-[:Works At]->()        ==> 18 ==> backquotes
            MATCH ()-[:R{1,3}]->()          ==> 14 ==> ->{1,3}
            MATCH ()-[:R]{1,3}->()          ==> 14 ==> ->{1,3}
            MATCH ()-[:R]->{1..3}()         ==> 18 ==> ->{1,3}
            RETURN count(*) AS n HAVING n   ==> 22 ==> NEXT FILTER
            FETCH x                         ==> 1  ==> expected a statement such as MATCH, SELECT, INSERT or CREATE, but found 'FETCH'.
            MATCH (a RETURN a               ==> 10 ==> ')'
            MATCH (a) RETRUN a              ==> 11 ==> a clause such as MATCH or RETURN
            MATCH (a:)                      ==> 10 ==> expected a name
            MATCH (a)-[:R]>(b)              ==> 15 ==> expected '-', but found '>'.
            RETURN 1 +                      ==> 11 ==> but found the end of the text.
            RETURN a b                      ==> 10 ==> expected an operator, ',', AS, GROUP BY, LIMIT
            RETURN [1, 2                    ==> 13 ==> expected an operator, ',' or ']'
            RETURN 1 == 1                   ==> 11 ==> expected a value, but found '='.
            CREATE TABLEAU t                ==> 8  ==> expected GRAPH, INDEX, OR, PROPERTY, UNIQUE, TABLE, VIEW
            RETURN 'it\\'s'                 ==> 14 ==> a backslash escapes nothing
            RETURN 1 /* and                 ==> 10 ==> never closed
            RETURN ‘a’                      ==> 8  ==> U+2018
            RETURN ``                       ==> 8  ==> cannot be empty
            RETURN 9223372036854775808      ==> 8  ==> too large for a 64-bit integer
            RETURN 1e999                    ==> 8  ==> too large for a 64-bit float
            RETURN X'0'                     ==> 8  ==> hexadecimal
            RETURN DATE 'soon'              ==> 13 ==> is not a date-time
            RETURN sum(*)                   ==> 12 ==> Only count
            RETURN cast(1)                  ==> 8  ==> CAST(value AS type)
            RETURN 1 LIMIT 1 ORDER BY 1     ==> 18 ==> ORDER BY, then OFFSET and LIMIT
            RETURN EXISTS { INSERT () }     ==> 17 ==> can only read
            MATCH (a)-[]->{3,2}(b)          ==> 15 ==> lower bound 3 is above the upper bound 2
            MATCH (a)-[]->{3000000000}(b)   ==> 16 ==> less than 2147483647
            MATCH SHORTEST (a)-+(b)         ==> 7  ==> ANY SHORTEST
            MATCH (a) (b)                   ==> 11 ==> between two vertices
            INSERT (a)-[:R]-(b)             ==> 11 ==> needs a direction
            INSERT (a)-[]->(b)              ==> 11 ==> exactly one label
            INSERT (a)-[:R]->{2}(b)         ==> 11 ==> no quantifier
            INSERT (a)-[:R]->               ==> 8  ==> a vertex at each end
            MERGE (a:A|B)                   ==> 7  ==> plain list of labels
            """)
    void saysWhatIsWrong(String text, int column, String advice) {
        CodedException failure = failure(text);
        assertThat(failure).hasMessageStartingWith("line 1, column " + column + ": ");
        assertThat(failure.getMessage().lines().findFirst().orElseThrow()).contains(advice);
        assertThat(failure.code()).isEqualTo(ErrorCode.SYNTAX_ERROR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '§', textBlock = """
            RETURN  # (                   # 1   # )
            RETURN  # [                   # 1   # ]
            RETURN  # {a:                 # 1   # }
            RETURN  # f(1 OR 2 AND 3 + 4* # 1   # )
            RETURN  # NOT                 # a   # §§
            RETURN  # -                   # a   # §§
            RETURN  # §§                  # a   # .b
            RETURN  # CASE WHEN end THEN  # 1   # END
            RETURN  # EXISTS { RETURN     # 1   # }
            RETURN a: # !                 # A   # §§
            MATCH   # (                   # ->  # )
            """)
    void allowsTwoHundredLevelsAndNoMore(String head, String open, String core, String close) {
        assertThat(QueryParser.parse(head + (" " + open).repeat(200) + " " + core + (" " + close).repeat(200)))
                .hasSize(1);
        for (int levels : new int[] {201, 20_000}) {
            String text = head + (" " + open).repeat(levels) + " " + core + (" " + close).repeat(levels);
            assertThat(failure(text).code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        }
    }

    @Test
    void limitsTheTextToOneMebibyteOfUtf8() {
        assertThat(QueryParser.parse("RETURN 1" + " ".repeat((1 << 20) - 8))).hasSize(1);
        assertThat(failure("RETURN 1" + " ".repeat((1 << 20) - 7))).hasMessageContaining("1 MiB");
        assertThat(failure("RETURN '" + "é".repeat(1 << 19) + "'").code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    @Timeout(60)
    void keepsLongChainsFlat() {
        int more = 50_000;
        assertThat(((Expression.Logical) Trees.expression("a" + " OR a.x = 1".repeat(more))).operands())
                .hasSize(more + 1);
        assertThat(((Expression.Arithmetic) Trees.expression("1" + " + 2 * 3".repeat(more))).steps())
                .hasSize(more);
        assertThat(((Expression.ListOf) Trees.expression("[1" + ", 1".repeat(more) + "]")).items())
                .hasSize(more + 1);
        assertThat(((Clause.Insert)
                                Trees.clauses("INSERT ()" + ", ()".repeat(more)).get(0))
                        .chains())
                .hasSize(more + 1);
    }

    @Test
    void givesATreeOrACodedErrorForMutatedText() {
        Random random = new Random(1);
        List<String> words = List.of((String.join(" ", SAMPLES) + " -- --> /* ' ` \" $ \\ \n é \ud83d ..").split(" "));
        int parsed = 0;
        int runs = Integer.getInteger("pergola.mutations", 5_000);
        for (int run = 0; run < runs; run++) {
            List<String> mutant =
                    new ArrayList<>(List.of(SAMPLES.get(run % SAMPLES.size()).split(" ")));
            for (int changes = run < SAMPLES.size() ? 0 : 1 + random.nextInt(2); changes > 0; changes--) {
                int place = random.nextInt(mutant.size());
                switch (random.nextInt(4)) {
                    case 0 -> mutant.set(place, "");
                    case 1 -> mutant.subList(place + 1, mutant.size()).clear();
                    case 2 -> mutant.add(place, words.get(random.nextInt(words.size())));
                    default -> mutant.set(place, words.get(random.nextInt(words.size())));
                }
            }
            String text = String.join(" ", mutant);
            try {
                QueryParser.parse(text);
                parsed++;
            } catch (CodedException e) {
                assertThat(run).as(e.getMessage()).isGreaterThanOrEqualTo(SAMPLES.size());
                assertThat(e.getMessage()).as(text).startsWith("line ").endsWith("^");
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(parsed).isBetween(runs / 20, runs / 2);
    }
}
