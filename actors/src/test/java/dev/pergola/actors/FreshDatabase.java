package dev.pergola.actors;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty database, in {@code db} within a folder of its own. */
abstract class FreshDatabase {
    @TempDir
    Path folder;

    Fixture fixture;
    Pergola db;

    Settings settings() {
        return Fixture.SETTINGS;
    }

    /** Also opens the database again after {@link #close}. */
    @BeforeEach
    final void open() {
        fixture = new Fixture(folder.resolve("db"), settings());
        db = fixture.db;
    }

    /** Comes after a subclass's own checks at the end of a test, even if they fail. */
    @AfterEach
    final void close() {
        fixture.close();
    }
}
