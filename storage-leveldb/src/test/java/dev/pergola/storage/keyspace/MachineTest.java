package dev.pergola.storage.keyspace;

import static dev.pergola.storage.keyspace.lsm.Children.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.lsm.Children;
import dev.pergola.storage.keyspace.lsm.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Opening a database on machines that are set up in other ways than this one. */
@EnabledOnOs(OS.LINUX)
class MachineTest {
    @TempDir
    Path root;

    @TempDir
    Path childTemp;

    /** Opens or creates each database, and prints its engine or its error. */
    static final class Open {
        private Open() {}

        public static void main(String[] paths) {
            for (String path : paths) {
                try (DatabaseFolder database = DatabaseFolder.open(Path.of(path))) {
                    database.createGraph("g");
                    System.out.println(database.engine().name());
                } catch (CodedException e) {
                    System.out.println(e.code().text() + ": " + e.getMessage());
                }
            }
        }
    }

    @Test
    void noClassOfRocksDbIsLoadedBesideLevelDb() throws IOException {
        assumeTrue(Stores.ON_LEVELDB);
        assertThat(open(List.of(), List.of("-verbose:class"), "db"))
                .contains("leveldb")
                .anyMatch(line -> line.contains(" org.fusesource."))
                .noneMatch(line -> line.contains(" org.rocksdb."));
    }

    /** The option makes the binding pick its 32-bit library, which this JVM cannot load. */
    @Test
    void rocksDbServesWhereLevelDbCannotLoad() throws IOException {
        assumeTrue(Stores.ON_LEVELDB);
        DatabaseFolder.open(root.resolve("old")).close();
        List<String> lines = open(List.of(), List.of("-Dsun.arch.data.model=32"), "old", "new");
        assertThat(String.join(" ", lines)).containsPattern("unsupported_format: .*leveldb.*pergola backup.*restore");
        assertThat(lines).endsWith("rocksdb");
    }

    @Test
    void aFolderThatTheLocaleCannotSpellIsRefusedAndNoOtherIsCreated() throws IOException {
        String enter = "d=$(printf 'z\\303\\274rich') && mkdir $d && ln -s $d link && cd $d && LC_ALL=C exec \"$@\"";
        assertThat(open(List.of("sh", "-c", enter, "sh"), List.of(), "db", root + "/link/db"))
                .hasSize(2)
                .allMatch(line -> line.matches("invalid_argument: .*UTF-8 locale.*"));
        assertThat(DurableFiles.names(root)).hasSize(2);
        try (Stream<Path> inside = Files.list(root.resolve("link"))) {
            assertThat(inside).isEmpty();
        }
    }

    private List<String> open(List<String> wrapper, List<String> options, String... paths) throws IOException {
        try (Children children = new Children(root, childTemp)) {
            return output(children.start(wrapper, options, Open.class, paths));
        }
    }
}
