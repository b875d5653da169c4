package dev.pergola.soak.gate;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where the project's checkout is. The launcher says so. */
final class Sources {
    @Option(names = "--root", hidden = true, defaultValue = "${sys:pergola.root:-.}")
    Path root = Path.of("");
}
