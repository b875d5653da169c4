package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's own decisions, in an empty checkout whose {@code mvn} and {@code java} only say that they ran. */
class LauncherIT {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void createCheckout() throws IOException {
        shell = new Shell(folder);
        shell.run("""
                mkdir -p 'my checkout'/{storage-leveldb,query,actors,http,cluster-off,soak}/src/main jdk/bin
                touch 'my checkout'/{.,storage-leveldb,query,actors,http,cluster-off}/pom.xml
                cp -L pergola 'my checkout'; ln -s 'my checkout/pergola' link
                find 'my checkout' -exec touch -t 202001010000 {} +
                export JAVA_HOME=$PWD/jdk""").quiet();
        script("mvn", "echo compiling; sleep 0.2; touch cluster-off/target/pergola-new.jar");
        script("jdk/bin/java", "printf '<%s>' \"$@\"");
    }

    @AfterEach
    void stop() throws IOException {
        shell.close();
    }

    @Test
    void buildsOnlyWhenTheJarIsMissingOrStale() throws IOException {
        Outcome first = shell.run("PERGOLA_JAVA_OPTS='-Xmx1g -Da=*' ./link query 'a b' ''");
        assertThat(first.err()).contains("compiling");
        assertThat(first.done())
                .endsWith("<-Xmx1g><-Da=*><-jar><" + folder.toRealPath()
                        + "/my checkout/cluster-off/target/pergola.jar><query><a b><>");

        shell.run("./link demo").quiet();
        assertThat(shell.run("touch 'my checkout/query/src/main/New.java'; ./link demo")
                        .err())
                .contains("compiling");
    }

    @Test
    void twoAtOnceBuildOnce() throws IOException {
        assumeTrue(shell.run("command -v flock").status() == 0, "flock is absent");
        Outcome both = shell.run("./link one & ./link two; wait");
        assertThat(both.err()).containsOnlyOnce("compiling");
        assertThat(both.out()).contains("<one>", "<two>");
    }

    @Test
    void aFailedBuildOrAMissingJdkRunsNothing() throws IOException {
        script("mvn", "exit 1");
        Outcome failed = shell.run("./link demo");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(shell.run("JAVA_HOME=$PWD/nowhere ./link demo").failed(1, "io_error"))
                .contains("JAVA_HOME");
    }

    @Test
    void soakHasALauncherOfItsOwn() throws IOException {
        script("my checkout/soak/run", "echo soak \"$@\"");
        assertThat(shell.run("./link soak bench --help").quiet()).isEqualTo("soak bench --help\n");
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }
}
