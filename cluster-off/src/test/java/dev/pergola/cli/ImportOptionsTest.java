package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportOptionsTest {
    @TempDir
    Path folder;

    @Test
    void showsTheTypesInADryRunAndCreatesNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("g.json"), "[{\"id\": 1, \"n\": \"7\"}, {\"id\": 1}]");
        Outcome outcome = Outcome.of(
                "import",
                folder.resolve("db"),
                file,
                "--dry-run",
                "--type",
                "n=float",
                "--rejects",
                folder.resolve("r.csv"));
        assertThat(outcome.done()).contains("Would import 1 vertex", "id: integer", "n: float");
        assertThat(outcome.err()).contains("1 row would be rejected");
        assertThat(folder.toFile().list()).containsExactly("g.json");
    }

    @Test
    void loadsAdjacencyListsUnderTheGivenLabels() throws IOException {
        Path file = Files.writeString(folder.resolve("lists"), "1 2 3\n4\n");
        assertThat(Outcome.of(
                                "import",
                                folder.resolve("db"),
                                "--format",
                                "adjacency",
                                "--label",
                                "V",
                                "--edge-label",
                                "E",
                                file)
                        .quiet())
                .contains("Vertices: 4 V", "Edges: 2 E");
    }

    @Test
    void takesFilesBetweenCommasAndANameWithOne() throws IOException {
        Path header = Files.writeString(folder.resolve("p-header.csv"), "id:ID,name\n");
        Path rows = Files.writeString(folder.resolve("p.csv"), "1,Ann\n");
        Path odd = Files.writeString(folder.resolve("a,b.csv"), "id\n2\n");
        assertThat(Outcome.of(
                                "import",
                                folder.resolve("db"),
                                "--nodes",
                                "P=" + header + "," + rows,
                                "--nodes",
                                "Q=" + odd)
                        .quiet())
                .contains("1 P", "1 Q");
    }

    @Test
    void takesIdsAndEndPointsFromColumnsOfAnyName() throws IOException {
        Path staff = Files.writeString(folder.resolve("Staff.csv"), "Staff list\n\nid;Badge No\n7;A1\n8;B2\n");
        Path rooms = Files.writeString(folder.resolve("Room.csv"), "ID\nhall\n");
        Path seats = Files.writeString(folder.resolve("SITS.csv"), "Where,Who,source\nhall,B2,survey\n");
        Path db = folder.resolve("db");
        assertThat(Outcome.of("import", db, seats).failed(1, "import_error")).contains("--id", "--source", "--target");
        assertThat(Outcome.of("import", db, staff, "--id=Badge").failed(1, "import_error"))
                .contains("--id", "Badge");
        Outcome.of("import", db, staff, "--table=t", "--id=id").failed(2, "invalid_argument");

        Outcome.of("import", db, staff, rooms, seats, "--id=badge no", "--source=who", "--target=where")
                .done();
        String seated = "MATCH (s:Staff)-[e:SITS]->(r:Room) RETURN s.`Badge No`, s.id, e.source, r.`id`";
        assertThat(Outcome.of("query", db, "--format=csv", seated).quiet()).endsWith("\nB2,8,survey,hall\n");
    }

    @Test
    void takesAnUnknownTypeOrFormatForWrongUsage() {
        for (String option : new String[] {"--type=n=money", "--format=gexf"}) {
            Outcome outcome = Outcome.of("import", folder.resolve("db"), "g.json", option);
            assertThat(outcome.status()).isEqualTo(2);
            assertThat(outcome.err()).contains(option.substring(option.lastIndexOf('=') + 1));
        }
    }
}
