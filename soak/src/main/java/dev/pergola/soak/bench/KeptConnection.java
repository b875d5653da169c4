package dev.pergola.soak.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.http.access.Token;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;

/** The least of an HTTP client. A library's own time would be added to both sides of a ratio, and flatter it. */
final class KeptConnection implements AutoCloseable {
    static final String STREAM = "application/x-ndjson";

    private static final String LENGTH = "Content-Length: ";
    private static final int TAIL_CHARS = 1024;

    private final Socket socket;
    private final InputStream input;
    private final String head;

    KeptConnection(InetSocketAddress address, String path, Token token) throws IOException {
        socket = new Socket(address.getAddress(), address.getPort());
        socket.setTcpNoDelay(true);
        input = new BufferedInputStream(socket.getInputStream());
        head = "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                + "Authorization: Bearer " + token.secret() + "\r\n";
    }

    /** Sends a body of ASCII and reads the whole reply. Returns its body, or the end of one that is a stream. */
    String post(String body, String accept) throws IOException {
        String request = head + "Accept: " + accept + "\r\n" + LENGTH + body.length() + "\r\n\r\n" + body;
        socket.getOutputStream().write(request.getBytes(UTF_8));
        int length = -1;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.startsWith(LENGTH)) {
                length = Integer.parseInt(header.substring(LENGTH.length()));
            }
        }
        if (length >= 0) {
            return new String(input.readNBytes(length), UTF_8);
        }
        StringBuilder reply = new StringBuilder();
        do {
            length = Integer.parseInt(line(), 16);
            int skipped = accept.equals(STREAM) ? Math.max(0, length - TAIL_CHARS) : 0;
            if (skipped > 0) {
                reply.setLength(0);
            }
            reply.append(new String(input.readNBytes(length), skipped, length - skipped, UTF_8));
            line();
        } while (length > 0);
        return reply.toString();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = input.read(); next != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException("The server closed the connection.");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
