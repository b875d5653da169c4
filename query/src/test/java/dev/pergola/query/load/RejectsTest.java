package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.model.PageGeometry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RejectsTest extends ImportFixture {

    @Test
    void writesEachKindOfFaultyRowAndLoadsTheRest() throws IOException {
        Path rejects = imports.path("rejects.csv");
        String shown = imports.show(
                imports.request("id;n:int;m\n-;kg;km\n1;1;5\n2;=x;-6\n1;3;7\n4;4;8;9\n5;5;9\nTotal;13;23\n")
                        .edges(imports.edges("e.csv", "from,to\n1,5\n1,2\n8,9\n"))
                        .rejects(rejects));
        assertThat(shown).isEqualTo("""
                V {id=1, m=5, n=1}
                V {id=5, m=9, n=5}
                1 e 5 {}
                7 rows were rejected, and written to rejects.csv.
                """);
        assertThat(imports.local(Files.readString(rejects)).replaceAll(",(\"[^\"]*\"|[^,\"]*\\.),", ",why,"))
                .isEqualTo("""
                file:IGNORE,line:IGNORE,reason:IGNORE,id,n:int,m
                v.csv,2,why,'-,kg,km
                v.csv,4,why,2,'=x,-6
                v.csv,5,why,1,3,7
                v.csv,6,why,4,4,8,9
                v.csv,8,why,Total,13,23
                file:IGNORE,line:IGNORE,reason:IGNORE,from,to
                e.csv,3,why,1,2
                e.csv,4,why,8,9
                """);
    }

    @Test
    void importsARejectsFileInTurn() {
        Path rejects = imports.path("again.csv");
        String text = "{\"id\": 1}\n{\"id\": 1, \"a\": \"=b\", \"n\": -2}";
        assertThat(imports.show(imports.graph("g.ndjson", text).rejects(rejects)))
                .startsWith("g {id=1}\n1 row was rejected");
        assertThat(imports.show(ImportRequest.builder().graph(rejects))).isEqualTo("again {a==b, id=1, n=-2}\n");
    }

    @Test
    void keepsMoreRejectsThanFitInMemoryInOrder() throws IOException {
        Path rejects = imports.path("many.csv");
        assertThat(imports.show(imports.request("id\n1\n")
                        .edges(imports.edges("e.csv", "from,to\n" + "1,2\n1,1,1\n".repeat(30_000)))
                        .rejects(rejects)))
                .contains("60,000 rows were rejected");
        assertThat(Files.readAllLines(rejects).stream()
                        .skip(1)
                        .map(line -> Integer.valueOf(line.split(",", 3)[1]))
                        .toList())
                .isEqualTo(IntStream.range(2, 60_002).boxed().toList());
    }

    @Test
    void emptiesAnEarlierFileButNeverAnInput() throws IOException {
        Path rejects = Files.writeString(imports.path("old.csv"), "stale");
        assertThat(imports.show(imports.request("id\n1\n").rejects(rejects))).isEqualTo("V {id=1}\n");
        assertThat(rejects).isEmptyFile();
        assertThat(imports.refusal(imports.request("id\n1\n").rejects(imports.path("v.csv"))))
                .contains("would overwrite");
        assertThatThrownBy(() -> imports.show(imports.request("id\n1\n").rejects(imports.path("no/r.csv"))))
                .hasMessageContaining("folder that exists");
    }

    @Test
    void showsRejectsInADryRunAndWritesNoFile() {
        Path rejects = imports.path("dry.csv");
        Path scratch = imports.database().newScratchFolder();
        ImportRequest request = imports.request("id,n\n1,2\n1,3\n")
                .rejects(rejects)
                .dryRun(true)
                .build();
        try (GraphImport input = new GraphImport(request, scratch, ImportProgress.NONE, () -> false)) {
            ImportSummary summary = input.check(new BulkTarget(scratch, PageGeometry.DEFAULT, null));
            assertThat(summary.vertices()).isEqualTo(1);
            assertThat(String.join("\n", summary.warnings()))
                    .contains("line 3: the ID 1 is also", "1 row would be rejected.");
        }
        assertThat(rejects).doesNotExist();
    }
}
