package dev.pergola.soak.child;

import dev.pergola.storage.folder.FormatMarker;
import java.nio.file.Path;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The option of every run that keeps what it has generated and loaded. */
public final class DataCache {
    @Option(
            names = "--dir",
            paramLabel = "FOLDER",
            showDefaultValue = Visibility.NEVER,
            description = "Keeps generated data and loaded databases; by default target/bench in the checkout.")
    private Path folder = checkout().resolve("target/bench");

    /** The launcher says where it is. */
    public static Path checkout() {
        return Path.of(System.getProperty("pergola.root", "."));
    }

    /** For a loaded database's folder, which only a run on the same engine and format may use. */
    public static String databaseName() {
        return "pergola-" + ChildJvm.engine() + "-format" + FormatMarker.VERSION;
    }

    public Path folder() {
        return folder.toAbsolutePath();
    }
}
