package dev.pergola.soak.serving;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Pergola;
import dev.pergola.ReadSession;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.http.access.Endpoint;
import dev.pergola.read.Edges;
import dev.pergola.read.Neighbour;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.value.Vertex;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** One client, which does things of its kind and checks each answer. */
final class Customer {
    enum Kind {
        QUICK,
        SLOW,
        HANGS_UP
    }

    private static final int COPIES = 100;
    private static final String COPIED = "MATCH (a:Account) FOR i IN range(1, " + COPIES + ") RETURN a.balance, a";
    private static final String ENDLESS = "MATCH (a:Account), (b:Account), (c:Account), (d:Account) ";
    private static final String SILENT = ENDLESS + "WHERE a.id + b.id + c.id + d.id < 0 RETURN a.id";

    private final Pergola database;
    private final Endpoint server;
    private final AtomicLong acknowledged;
    private final SplittableRandom random;

    /** @param acknowledged the transfers that the writer knows to be committed */
    Customer(Pergola database, Endpoint server, AtomicLong acknowledged, SplittableRandom random) {
        this.database = database;
        this.server = server;
        this.acknowledged = acknowledged;
        this.random = random;
    }

    void act(Kind kind) throws IOException, InterruptedException {
        switch (kind) {
            case QUICK -> ask();
            case SLOW -> readSlowly();
            case HANGS_UP -> hangUp();
        }
    }

    private void ask() {
        long id = random.nextInt(Bank.ACCOUNTS);
        switch (random.nextInt(4)) {
            case 0 -> {
                long known = acknowledged.get();
                Bank.require(Bank.transfers(database) >= known, "a commit that was acknowledged is not seen");
            }
            case 1 -> {
                Row row = database.execute(
                                "MATCH (:Account {id: $id})-[:NEXT]->{3}(b) RETURN b.square", Map.of("id", id))
                        .single();
                long third = (id + 3) % Bank.ACCOUNTS;
                Bank.require(row.getLong(0) == third * third, "the third account after " + id);
            }
            case 2 -> {
                Vertex account = database.graph()
                        .first(Read.vertices("Account").where(Where.equal("id", id)))
                        .orElseThrow();
                List<Neighbour> next = database.graph().list(Read.expand(account.id(), Edges.out("NEXT")));
                Bank.require(
                        next.size() == 1
                                && Objects.equals(
                                        next.get(0).vertex().properties().get("id"), (id + 1) % Bank.ACCOUNTS),
                        "the account after " + id);
            }
            default -> {
                try (ReadSession session = database.graph().readSession()) {
                    long total = sum(session, "<", id) + sum(session, ">=", id);
                    Bank.require(total == Bank.TOTAL, "a read session's total is " + total);
                }
            }
        }
    }

    /** The reply is larger than the sockets' buffers, so the server has to wait. */
    private void readSlowly() throws InterruptedException {
        long rows = 0;
        long total = 0;
        try (Rows copies = database.query(COPIED)) {
            while (copies.next()) {
                total += copies.getLong(0);
                if (++rows % 2000 == 0) {
                    Thread.sleep(random.nextInt(200));
                }
            }
        }
        Bank.require(
                rows == (long) COPIES * Bank.ACCOUNTS && total == COPIES * Bank.TOTAL,
                rows + " streamed rows total " + total);
    }

    private void hangUp() throws IOException, InterruptedException {
        switch (random.nextInt(5)) {
            case 0 -> {
                try (Rows rows = database.query(ENDLESS + "RETURN a.id, a.square")) {
                    Bank.require(
                            rows.next() && rows.getLong(1) == rows.getLong(0) * rows.getLong(0),
                            "the first of endless rows");
                }
            }
            case 1 -> {
                CompletableFuture<Result> silent =
                        database.executeAsync(SILENT, Map.of()).toCompletableFuture();
                Thread.sleep(random.nextInt(100));
                Bank.require(silent.cancel(false), "an endless query has ended");
            }
            // Neither is ever ended, and the second must never be committed.
            case 2 -> database.graph().readSession();
            case 3 -> database.graph().begin().execute("INSERT (:Account {balance: 1})");
            default -> sendPart();
        }
        Thread.sleep(random.nextInt(500));
    }

    /** Resets the connection after some or all of a request. */
    private void sendPart() throws IOException, InterruptedException {
        String body = "{\"query\": \"" + SILENT + "\"}";
        byte[] request = ("POST " + server.url().getRawPath()
                        + "/query HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                        + server.token().secret() + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
        try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
            socket.setSoLinger(true, 0);
            socket.getOutputStream().write(request, 0, Math.min(request.length, random.nextInt(2 * request.length)));
            Thread.sleep(random.nextInt(100));
        }
    }

    private static long sum(ReadSession session, String relation, long id) {
        return session.execute(
                        "MATCH (a:Account) WHERE a.id " + relation + " $id RETURN coalesce(sum(a.balance), 0)",
                        Map.of("id", id))
                .single()
                .getLong(0);
    }
}
