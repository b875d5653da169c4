package dev.pergola.query.load;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One database folder for all the tests of a class. */
abstract class ImportFixture {
    static Imports imports;

    @BeforeAll
    static void openFolder(@TempDir Path folder) {
        imports = new Imports(folder);
    }

    @AfterAll
    static void closeFolder() {
        imports.close();
    }
}
