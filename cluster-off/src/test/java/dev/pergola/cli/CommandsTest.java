package dev.pergola.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final String WORDS = "MATCH (w:Word) RETURN w.text AS text, w.n AS n ORDER BY w.place";

    private static Path words;

    @TempDir
    Path folder;

    @BeforeAll
    static void createDatabase(@TempDir Path parent) {
        words = parent.resolve("words");
        Outcome created = Outcome.of("query", words, """
                INSERT (:Word {place: 1, text: '東京', n: 1000})-[:NEXT]->(:Word {place: 2, text: '', n: 2.5}),
                  (:Word {place: 3, text: '=1+1'})""");
        assertThat(created).isEqualTo(new Outcome(0, "", "Created 3 vertices and 1 edge.\n"));
    }

    @Test
    void printsATableWhoseColumnsLineUpOnATerminal() {
        assertThat(query(WORDS).quiet()).isEqualTo("""
                text | n
                -----+-----
                東京 | 1000
                     |  2.5
                =1+1 | NULL
                """);
    }

    @Test
    void printsCsvThatIsSafeInASpreadsheetUnlessRaw() {
        assertThat(query(WORDS, "--format", "csv").quiet()).isEqualTo("text,n\n東京,1000\n\"\",2.5\n'=1+1,\n");
        assertThat(query(WORDS, "--format", "csv", "--raw").quiet()).endsWith("\n=1+1,\n");
    }

    @Test
    void aRequestIdCommitsOnce() {
        assertThat(Outcome.of("query", folder, "--request-id", "r1", "INSERT ()"))
                .isEqualTo(new Outcome(0, "", "Created 1 vertex.\n"));
        assertThat(Outcome.of("query", folder, "--request-id", "r1", "INSERT ()"))
                .isEqualTo(new Outcome(
                        0, "", "This request was committed before, and was not run again. Created 1 vertex.\n"));
        assertThat(Outcome.of("query", folder, "--format", "csv", "MATCH (n) RETURN count(n) AS n")
                        .quiet())
                .isEqualTo("n\n1\n");
    }

    @Test
    void printsJsonAsOneArrayOfObjects() {
        assertThat(query(WORDS, "--format", "json").quiet()).isEqualTo("""
                [
                {"text":"東京","n":1000},
                {"text":"","n":2.5},
                {"text":"=1+1","n":null}
                ]
                """);
        assertThat(query("FOR a IN [] RETURN a", "--format", "json").quiet()).isEqualTo("[]\n");
    }

    @Test
    void aTableShowsEveryStatementAndCsvTheLastThatHasRows() {
        String script = "RETURN 1 AS a; RETURN 2 AS b; USE main";
        assertThat(query(script).quiet()).isEqualTo("a\n-\n1\n\nb\n-\n2\n");
        assertThat(query(script, "--format", "csv").quiet()).isEqualTo("b\n2\n");
    }

    @Test
    void aLongTableLosesNoRowAndAFailedArrayIsLeftOpen() {
        String numbers = "n=" + LongStream.range(0, 5000).boxed().toList();
        assertThat(query("FOR a IN $n RETURN a", "--param", numbers)
                        .quiet()
                        .lines()
                        .skip(2)
                        .map(line -> Long.valueOf(line.strip())))
                .containsExactlyElementsOf(LongStream.range(0, 5000).boxed().toList());

        Outcome cut = query("FOR a IN $n RETURN a", "--param", numbers, "--format", "json", "--max-rows", "4000");
        assertThat(cut.failed(1, "budget_exceeded")).contains("--max-rows");
        assertThat(cut.out()).startsWith("[").endsWith("}");
    }

    @Test
    void controlCharactersAreSpelledOutInTablesAndErrors() {
        assertThat(query("RETURN $t AS `\033]0`", "--param", "t=\033[2Ja\rb\nc\u009b")
                        .quiet())
                .contains("\\u001b]0", "\\u001b[2Ja\\rb\\nc\\u009b");
        assertThat(query("RETURN '\033[2J' oops oops").failed(1, "syntax_error"))
                .doesNotContain("\033");
    }

    @Test
    void aParameterIsJsonIfItParsesAndElseText() {
        assertThat(query(
                                "RETURN [$a, $b, $c, $d] AS v",
                                "--param=a=7",
                                "--param=b=007",
                                "--param=c=x=y,z",
                                "--param=d={\"k\": [1.5]}",
                                "--format=json")
                        .quiet())
                .contains("{\"v\":[7,\"007\",\"x=y,z\",{\"k\":[1.5]}]}");
        query("RETURN $a", "--param", "a=9223372036854775808").failed(1, "invalid_argument");
    }

    @Test
    void readsStatementsFromAFileInUtf8() throws IOException {
        Path file = Files.writeString(folder.resolve("a.gql"), "\uFEFF-- a comment\nRETURN 'é' AS e");
        assertThat(query("--file", file, "--format", "csv").quiet()).isEqualTo("e\né\n");
        assertThat(query("--file", Files.writeString(file, "RETURN 'é'", ISO_8859_1))
                        .failed(1, "invalid_argument"))
                .contains("UTF-8");
        query("--file", Files.writeString(file, " ".repeat(1 << 20) + "RETURN 1"))
                .failed(1, "limit_exceeded");
        query("--file", folder.resolve("missing.gql")).failed(1, "not_found");
    }

    @Test
    void aTimeoutEndsARunawayQuery() {
        String numbers = "n=" + LongStream.range(0, 1000).boxed().toList();
        String runaway = "FOR a IN $n FOR b IN $n FOR c IN $n FOR d IN $n RETURN sum(a + b + c + d)";
        assertThat(query(runaway, "--param", numbers, "--timeout", "50ms").failed(1, "timeout"))
                .contains("--timeout");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "qeury DB x",
                "query",
                "query DB",
                "query DB x --file x",
                "query DB x --format xml",
                "query DB x --timeout 30",
                "query DB x --timeout -1s",
                "query DB x --max-rows 0",
                "query DB x --max-bytes lots",
                "query DB x --param x",
                "query DB x --param x=1 --param x=2",
                "query ftp://host/v1/db/a x",
                "import DB",
                "import DB --nodes =a.csv",
                "import DB --nodes a.csv --delimiter ab",
                "import DB --nodes a.csv --encoding none",
                "serve",
                "serve DB --port 70000"
            })
    void wrongUsageIsStatusTwoAndCreatesNothing(String command) {
        Object[] arguments = Stream.of(command.split(" "))
                .filter(word -> !word.isEmpty())
                .map(word -> word.equals("DB") ? folder.resolve("db") : word)
                .toArray();
        assertThat(Outcome.of(arguments).failed(2, "invalid_argument")).contains("--help");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '§', textBlock = """
            qeury DB x                           ==> There is no command qeury. Did you mean query?
            DB query x                           ==> Start with one of demo, import
            query DB x --fromat=csv              ==> There is no option --fromat. Did you mean `--format`?
            query DB MATCH (n) RETURN n          ==> in quotes
            query DB x --format xml              ==> : --format is one of table, csv, json, not 'xml'.
            query DB x --timeout 30              ==> : --timeout: '30' is not a time
            token DB                             ==> : ACTION is one of create, list, revoke, not
            query localhost:7450/v1/db/a INSERT() ==> : DB: A server's database is http://
            import DB --nodes River rivers.csv   ==> Label=FILE
            import DB a.csv --encoding ansi      ==> windows-1252
            import pom.xml a.csv                 ==> Name the database's folder first
            """)
    void aSlipIsToldInTheUsersTerms(String command, String advice) {
        Object[] arguments =
                command.replace("DB", folder.resolve("db").toString()).split(" ");
        assertThat(Outcome.of(arguments).failed(2, "invalid_argument")).contains(advice);
    }

    @Test
    void aWriteThatMatchesNothingSaysSo() {
        assertThat(query("MATCH (w:Word {place: $place}) SET w.n = 0", "--param", "$place=9"))
                .isEqualTo(new Outcome(0, "", "Nothing was changed.\n"));
        query("USE main").quiet();
    }

    @Test
    void anExportSaysThatItHoldsNoTableAndABackupThatItIsNoDatabase() {
        Path database = folder.resolve("db");
        Outcome.of("query", database, "CREATE TABLE t (a INT); INSERT INTO t VALUES (1)")
                .done();
        assertThat(Outcome.of("export", database, "--format=csv", "--out", folder.resolve("t.csv"))
                        .err())
                .contains("t.csv is a folder", "no table");
        Outcome.of("backup", database, folder.resolve("copy")).done();
        assertThat(Outcome.of("query", folder.resolve("copy"), "RETURN 1").failed(1, "database_not_found"))
                .contains("pergola restore");
    }

    @Test
    void helpNeedsNoOtherArguments() {
        assertThat(Outcome.of("--help").quiet()).contains("demo", "import", "query", "serve");
        assertThat(Outcome.of("help", "query")).isEqualTo(Outcome.of("query", "--help"));
        assertThat(Outcome.of("query", "--help").quiet()).contains("--param", "--max-expanded-edges");
    }

    @Test
    void aCommandThatMakesNoGraphLeavesNoFolder() throws IOException {
        Path missing = folder.resolve("deep/db");
        Path broken = Files.writeString(folder.resolve("broken.csv"), "id,name\n1,a\n1,b\n");
        Outcome.of("query", missing, "MATCH (a) RETURN a").failed(1, "database_not_found");
        Outcome.of("query", missing, "INSERT (a").failed(1, "syntax_error");
        Outcome.of("query", missing, "INSERT ({a: 1 / 0})").failed(1, "arithmetic_error");
        assertThat(Outcome.of("import", missing, "--nodes", broken).failed(1, "import_error"))
                .contains("line 3");
        assertThat(folder.resolve("deep")).doesNotExist();

        Path empty = Files.createDirectory(folder.resolve("empty"));
        Outcome.of("import", empty, "--nodes", broken).failed(1, "import_error");
        assertThat(empty).isEmptyDirectory();
    }

    @Test
    void whatWasCommittedBeforeAFailureStays() {
        Outcome.of("query", folder, "INSERT (:Kept); RETURN 1 / 0", "--format=csv")
                .failed(1, "arithmetic_error");
        assertThat(Outcome.of("query", folder, "MATCH (k:Kept) RETURN count(*) AS n", "--format", "csv")
                        .quiet())
                .isEqualTo("n\n1\n");
    }

    @Test
    void importsIntoANamedGraphAndSaysWhatItRead() throws IOException {
        Path database = folder.resolve("db");
        Path towns = Files.writeString(folder.resolve("towns.csv"), "id\theight\nKöln\t53,5\nBonn\t60\n", ISO_8859_1);
        Path roads = Files.writeString(folder.resolve("roads.csv"), "source\ttarget\nKöln\tBonn\n", ISO_8859_1);
        String summary = Outcome.of(
                        "import",
                        database,
                        "--graph=map",
                        "--nodes=Town=" + towns,
                        "--edges=ROAD=" + roads,
                        "--encoding=latin1",
                        "--delimiter=tab",
                        "--decimal=comma")
                .done();
        assertThat(summary).contains("Imported 2 vertices and 1 edge in", "Vertices: 2 Town", "height: float");
        assertThat(Outcome.of(
                                "query",
                                database,
                                "--graph=map",
                                "--format=csv",
                                "MATCH (a)-[]->() RETURN a.id, a.height")
                        .quiet())
                .isEqualTo("a.id,a.height\nKöln,53.5\n");
    }

    private static Outcome query(Object... arguments) {
        return Outcome.of(
                Stream.concat(Stream.of("query", words), Stream.of(arguments)).toArray());
    }
}
