package dev.pergola.actors;

import dev.pergola.GraphReads;
import dev.pergola.Transaction;
import dev.pergola.read.Edges;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A plain model of a graph of numbered accounts with links, and the operations that the serial replay is made of. */
final class Ledger {
    /** One operation, about the accounts {@code a} and {@code b}. Each answers with some numbers. */
    record Operation(Kind kind, long a, long b) {
        /** Only for an operation that has a typed form. */
        List<Long> typed(Transaction tx) {
            Optional<Vertex> own = account(tx, a);
            switch (kind) {
                case ADD -> {
                    return own
                            .map(vertex ->
                                    tx.updateVertex(vertex.id(), vertex.version(), Patch.of("v", valueOf(vertex) + b)))
                            .map(Ledger::valueOf)
                            .stream()
                            .toList();
                }
                case DEGREE -> {
                    return List.of(own.map(vertex -> tx.count(Read.expand(vertex.id(), Edges.in("L"))))
                            .orElse(0L));
                }
                case RESET -> tx.upsertVertex("Account", Map.of("k", a), Map.of("v", b));
                case LINK ->
                    own.ifPresent(source ->
                            account(tx, b).ifPresent(target -> tx.createEdge(source.id(), "L", target.id(), Map.of())));
                case CLOSE -> own.ifPresent(vertex -> tx.detachDeleteVertex(vertex.id()));
                default -> throw new AssertionError(kind);
            }
            return List.of();
        }

        /** With parameters of these names. */
        String text(String nameOfA, String nameOfB) {
            return kind.text.replace("#a", "$" + nameOfA).replace("#b", "$" + nameOfB);
        }
    }

    enum Kind {
        GET(false, "MATCH (n:Account {k: #a}) RETURN n.v"),
        TOTAL(false, "MATCH (n:Account) RETURN count(n) + coalesce(sum(n.v), 0)"),
        RANGE(false, "MATCH (n:Account) WHERE n.v >= #a AND n.v < #a + #b RETURN n.k ORDER BY n.k"),
        LINKS(false, "MATCH ()-[e:L]->() RETURN count(e)"),
        DEGREE(true, "MATCH (:Account {k: #a})<-[e:L]-() RETURN count(e)"),
        ADD(true, "MATCH (n:Account {k: #a}) SET n.v = n.v + #b RETURN n.v"),
        COPY(false, "MATCH (n:Account {k: #a}), (m:Account {k: #b}) SET n.v = (m.v + 1) % 16 RETURN n.v"),
        OPEN(false, "MERGE (n:Account {k: #a}) ON CREATE SET n.v = #b RETURN n.v"),
        RESET(true, "MERGE (n:Account {k: #a}) SET n.v = #b"),
        LINK(true, "MATCH (n:Account {k: #a}), (m:Account {k: #b}) INSERT (n)-[:L]->(m)"),
        UNLINK(false, "MATCH (:Account {k: #a})-[e:L]->() DELETE e"),
        CLOSE(true, "MATCH (n:Account {k: #a}) DETACH DELETE n");

        static final List<Kind> READING = List.of(GET, TOTAL, RANGE, LINKS, DEGREE);

        final boolean hasTypedForm;
        private final String text;

        Kind(boolean hasTypedForm, String text) {
            this.hasTypedForm = hasTypedForm;
            this.text = text;
        }
    }

    final Map<Long, Long> values = new TreeMap<>();
    final List<List<Long>> links = new ArrayList<>();

    List<Long> apply(Operation operation) {
        long a = operation.a();
        long b = operation.b();
        boolean both = values.containsKey(a) && values.containsKey(b);
        return switch (operation.kind()) {
            case GET -> Stream.ofNullable(values.get(a)).toList();
            case TOTAL ->
                List.of(values.values().stream().mapToLong(value -> value + 1).sum());
            case RANGE ->
                values.keySet().stream()
                        .filter(k -> values.get(k) >= a && values.get(k) < a + b)
                        .toList();
            case LINKS -> List.of((long) links.size());
            case DEGREE ->
                List.of(links.stream().filter(link -> link.get(1) == a).count());
            case ADD ->
                Stream.ofNullable(values.computeIfPresent(a, (k, value) -> value + b))
                        .toList();
            case COPY -> both ? List.of(values.compute(a, (k, value) -> (values.get(b) + 1) % 16)) : List.of();
            case OPEN -> List.of(values.computeIfAbsent(a, k -> b));
            default -> {
                changeSilently(operation.kind(), a, b, both);
                yield List.of();
            }
        };
    }

    private void changeSilently(Kind kind, long a, long b, boolean both) {
        if (kind == Kind.RESET) {
            values.put(a, b);
        } else if (kind == Kind.LINK && both) {
            links.add(List.of(a, b));
        } else if (kind == Kind.UNLINK) {
            links.removeIf(link -> link.get(0) == a);
        } else if (kind == Kind.CLOSE) {
            values.remove(a);
            links.removeIf(link -> link.contains(a));
        }
    }

    private static Optional<Vertex> account(GraphReads reads, long key) {
        return reads.first(Read.vertices("Account").where(Where.equal("k", key)));
    }

    private static long valueOf(Vertex account) {
        return (Long) account.properties().get("v");
    }
}
