package dev.pergola.soak.child;

import dev.pergola.storage.folder.Engines;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Starts JVMs with this one's classes and choice of engine, tuned to start quickly. Their errors go to a file. */
public record ChildJvm(String classPath, List<String> options) {
    /** The exit status after SIGKILL. */
    public static final int KILLED = 128 + 9;

    public static ChildJvm likeThisOne() {
        return new ChildJvm(
                System.getProperty("java.class.path"),
                List.of(
                        "-Xmx512m",
                        "-Xshare:auto",
                        "-Xlog:disable",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dsun.misc.unsafe.memory.access=allow",
                        "-D" + Engines.PROPERTY + "=" + engine()));
    }

    /** The storage engine of the databases that this process creates. */
    public static String engine() {
        return Engines.forNewDatabases().name();
    }

    /** With this one's classes, a fixed heap, and otherwise the JVM's defaults. */
    public static ChildJvm forTiming(String heap) {
        return new ChildJvm(
                System.getProperty("java.class.path"),
                List.of(
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dsun.misc.unsafe.memory.access=allow"));
    }

    /** Returns the exit status. The child is stopped if this process is. */
    public static int await(Process child) throws InterruptedException {
        Thread stopper = new Thread(child::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        int status = child.waitFor();
        Runtime.getRuntime().removeShutdownHook(stopper);
        return status;
    }

    /** Sends SIGKILL and returns the exit status. The pipe stays open for the lines that are still in it. */
    public static int kill(Process child) throws InterruptedException {
        child.toHandle().destroyForcibly();
        return child.waitFor();
    }

    /** For a child: it ends when its input does, and at once if any of its threads throws. */
    public static void endWithParentOrFailure() {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Thread watch = new Thread(ChildJvm::exitWithParent);
        watch.setDaemon(true);
        watch.start();
    }

    private static void exitWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException expected) {
            // The parent is gone either way.
        }
        System.exit(0);
    }

    public ChildJvm with(String option) {
        List<String> more = new ArrayList<>(options);
        more.add(option);
        return new ChildJvm(classPath, more);
    }

    /** Packs each folder of the class path into a jar, which a class-data archive needs. */
    public ChildJvm withJarsIn(Path folder) throws IOException {
        List<String> jars = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            String jar = folder.resolve("classes-" + jars.size() + ".jar").toString();
            boolean isFolder = Files.isDirectory(Path.of(entry));
            if (isFolder
                    && ToolProvider.findFirst("jar")
                                    .orElseThrow()
                                    .run(System.out, System.err, "cf0", jar, "-C", entry, ".")
                            != 0) {
                throw new IOException("Could not pack " + entry);
            }
            jars.add(isFolder ? jar : entry);
        }
        return new ChildJvm(String.join(File.pathSeparator, jars), options);
    }

    /** The child works in the folder of its file of errors, so a crash's report lands there too. */
    public ProcessBuilder command(Class<?> main, Path errors, String... arguments) {
        return command(main.getName(), errors, arguments);
    }

    /** The same for a class that only the child's class path has. */
    public ProcessBuilder command(String main, Path errors, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, main));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .directory(errors.toAbsolutePath().resolveSibling(".").toFile())
                .redirectError(errors.toFile());
    }
}
