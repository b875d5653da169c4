package dev.pergola.http.server;

import dev.pergola.actors.Background;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;

/** A loopback port that passes connections on to a server, and can break one just as a reply comes back on it. */
final class LossyLink implements AutoCloseable {
    /** So many of the next replies are lost. */
    final AtomicInteger losses = new AtomicInteger();

    /** Runs before the client learns of a loss. */
    volatile Runnable atLoss = () -> {};

    private final ServerSocket listener = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    LossyLink(InetSocketAddress server) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(server.getAddress(), server.getPort());
                sockets.addAll(List.of(near, far));
                inBackground(() -> pass(near, far, new AtomicInteger()));
                inBackground(() -> pass(far, near, losses));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        sockets.forEach(IOUtils::closeQuietly);
    }

    private Object pass(Socket from, Socket to, AtomicInteger losses) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[8192];
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                if (losses.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                    atLoss.run();
                    break;
                }
                to.getOutputStream().write(buffer, 0, length);
            }
            return to;
        }
    }

    /** The work ends when its socket is closed. */
    private static void inBackground(Callable<?> work) {
        Background.UNBOUNDED.execute(new FutureTask<>(work));
    }
}
