package dev.pergola.cli;

import dev.pergola.Pergola;
import dev.pergola.access.Role;
import dev.pergola.cli.terminal.Console;
import dev.pergola.http.access.AdminTokenFile;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import java.awt.AWTError;
import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Serves the sample on loopback until it is interrupted, with a link that signs in to the workbench once. */
final class DemoServer {
    private DemoServer() {}

    /** The workbench trades the link's token for another and revokes it, so a log or a history keeps nothing of use. */
    static void run(Path folder, Pergola database, ServerOptions options, boolean browse, Console console) {
        String ticket = database.tokens().create(Role.ADMIN, "the demo's link").secret();
        try (Server server = Server.start(List.of(folder), options)) {
            URI link = server.urls().get(0).resolve("/#ticket=" + ticket);
            console.note("The workbench is at " + link);
            console.note("That link signs in once. After that, the token is in " + AdminTokenFile.in(folder));
            console.note("Ctrl-C stops the server and removes the sample, with any changes.");
            if (browse) {
                open(link, console);
            }
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            console.note("Stopped.");
        }
    }

    private static void open(URI link, Console console) {
        try {
            Desktop.getDesktop().browse(link);
        } catch (IOException | UnsupportedOperationException | LinkageError | AWTError e) {
            console.note("No browser could be started here. Open the link in one.");
        }
    }
}
