package dev.pergola.knowledge;

import dev.pergola.Graph;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Literals;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Entities, the claims about them and the evidence for those, in an ordinary graph. Thread-safe, and needs no closing.
 * Its calls have the graph's {@linkplain Graph#with limits}.
 *
 * <p>A question sees the claims and edges that are valid at a moment and have at least a confidence. If no vertex of
 * the right kind has its ID, it fails with {@code vertex_not_found}.
 */
public final class Knowledge {
    public static final int MAX_BATCH = 256;

    /** What a commit fails with if another has changed the batch's elements or their ends since they were checked. */
    private static final Set<ErrorCode> OVERTAKEN = Set.of(
            ErrorCode.VERSION_CONFLICT,
            ErrorCode.UNIQUE_VIOLATION,
            ErrorCode.VERTEX_NOT_FOUND,
            ErrorCode.EDGE_NOT_FOUND);

    private final Graph graph;
    private final long maxChains;

    private Knowledge(Graph graph, long maxChains) {
        this.maxChains = maxChains;
        this.graph = graph;
    }

    public static Knowledge of(Graph graph) {
        return new Knowledge(graph, Long.MAX_VALUE);
    }

    /** The same, with questions that give only their first so many chains. */
    public Knowledge limitedTo(long chains) {
        if (chains < 1) {
            throw new PergolaException(ErrorCode.INVALID_ARGUMENT, "A limit is an integer from 1, not " + chains + ".");
        }
        return new Knowledge(graph, chains);
    }

    public Applied apply(List<Element> batch) {
        return apply(batch, null);
    }

    /**
     * Creates or replaces up to {@value #MAX_BATCH} elements in one transaction. A failure lists every violation: it is
     * {@code version_conflict} if only expected versions are wrong, and else {@code invalid_argument}.
     */
    public Applied apply(List<Element> batch, @Nullable String requestId) {
        if (batch.isEmpty() || batch.size() > MAX_BATCH) {
            throw new PergolaException(
                    batch.isEmpty() ? ErrorCode.INVALID_ARGUMENT : ErrorCode.LIMIT_EXCEEDED,
                    "A batch holds 1 to " + MAX_BATCH + " elements, and this one has " + batch.size() + ".");
        }
        Verdict verdict = judge(batch);
        if (verdict.writes == null) {
            requireUnused(requestId);
            throw verdict.failure();
        }
        IdIndexes.ensure(graph);
        // Wrong versions may be the work of this very request, which only the commit can tell.
        try {
            QueryOptions options =
                    requestId == null ? QueryOptions.DEFAULT : QueryOptions.DEFAULT.withRequestId(requestId);
            return verdict.writes.applied(graph.apply(verdict.writes.batch, options));
        } catch (PergolaException e) {
            Verdict now = OVERTAKEN.contains(e.errorCode()) ? judge(batch) : null;
            throw now != null && now.violations.count() > 0 ? now.failure() : e;
        }
    }

    /**
     * Writes a file of elements in their JSON form, one after another or in an array, once all of it has been checked.
     * If that is interrupted, the same call finishes it.
     */
    public ChangeCounts importFile(Path file) {
        return importFile(file, StandardCharsets.UTF_8);
    }

    /** The same for a file in another encoding that has no byte-order mark. */
    public ChangeCounts importFile(Path file, Charset encoding) {
        return new KnowledgeFile(file, encoding, graph).write();
    }

    /** The chains from an entity through its claims to what supports or contradicts them, most confident first. */
    public List<Chain> evidence(String entity, Instant at, double confidence) {
        return ask(Question.EVIDENCE, entity, at, confidence);
    }

    /** The chains from a claim to what supports it, and then to what contradicts it, each most confident first. */
    public List<Chain> stances(String claim, Instant at, double confidence) {
        return ask(Question.STANCES, claim, at, confidence);
    }

    /** The shortest chain from an alias to supporting evidence, and among several the most confident. */
    public Optional<Chain> shortestChain(String alias, Instant at, double confidence) {
        return limitedTo(1).ask(Question.SHORTEST_CHAIN, alias, at, confidence).stream()
                .findFirst();
    }

    /**
     * Notes who retracts a claim, and hides it from questions about this moment or a later one, whatever is written to
     * it afterwards. Returns false if it had been retracted by then.
     */
    public boolean retract(String claim, Instant at, String by) {
        Object producer = FieldType.TEXT.read(by);
        if (producer == null) {
            throw new PergolaException(ErrorCode.INVALID_ARGUMENT, "A producer is " + FieldType.TEXT.description + ".");
        }
        Result result = graph.execute(Question.RETRACTION, Map.of("id", claim, "at", at, "by", producer));
        boolean changed = result.changes().verticesChanged() > 0;
        if (!changed) {
            requireVertex(Kind.CLAIM, claim);
        }
        return changed;
    }

    /**
     * A committed batch cannot be replayed once an element that it rests on has been deleted, and its caller must not hear
     * that nothing was written. A write to a vertex that cannot exist tells whether the ID is taken.
     */
    private void requireUnused(@Nullable String requestId) {
        if (requestId == null) {
            return;
        }
        Batch probe = new Batch();
        probe.updateVertex(Ref.of(Long.MAX_VALUE), Patch.NONE);
        try {
            graph.apply(probe, QueryOptions.DEFAULT.withRequestId(requestId));
        } catch (PergolaException e) {
            if (e.errorCode() == ErrorCode.REQUEST_CONFLICT) {
                throw new PergolaException(
                        ErrorCode.REQUEST_CONFLICT,
                        "The request " + Literals.show(requestId)
                                + " has been committed. Either it had other elements, or some that it"
                                + " names have been deleted since. Use a new request ID for a new batch.");
            } else if (e.errorCode() != ErrorCode.VERTEX_NOT_FOUND) {
                throw e;
            }
        }
    }

    /** The writes are null if they cannot even be a replay. */
    private record Verdict(
            Violations violations,
            boolean versionsOnly,
            @Nullable Writes writes) {
        PergolaException failure() {
            return violations.report(versionsOnly ? ErrorCode.VERSION_CONFLICT : ErrorCode.INVALID_ARGUMENT);
        }
    }

    private Verdict judge(List<Element> batch) {
        Violations violations = new Violations(place -> "Element " + place, MAX_BATCH);
        List<Checked> elements = new ArrayList<>();
        Names names = new Names();
        for (int i = 0; i < batch.size(); i++) {
            Checked element = Checked.of(batch.get(i), i + 1L, violations);
            if (element != null) {
                elements.add(element);
                names.add(element);
            }
        }
        Stored stored = new Stored(graph, elements);
        elements.forEach(element -> stored.check(element, names.vertices));
        boolean sound = violations.count() == 0;
        boolean writable = sound;
        for (Checked element : elements) {
            writable &= stored.checkVersion(element) || stored.twinOf(element) != null;
        }
        return new Verdict(violations, sound, writable ? new Writes(elements, stored) : null);
    }

    private List<Chain> ask(Question question, String id, Instant at, double confidence) {
        if (FieldType.FRACTION.read(confidence) == null) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A confidence is " + FieldType.FRACTION.description + ", not " + confidence + ".");
        }
        List<Chain> chains = new ArrayList<>();
        for (Row row : graph.execute(
                question.text, Map.of("id", id, "at", at, "confidence", confidence, "limit", maxChains))) {
            chains.add(new Chain(
                    Objects.requireNonNull(row.getPath(0)),
                    Objects.requireNonNull(row.getVertex(1)),
                    row.getBoolean(2),
                    row.getDouble(3)));
        }
        if (chains.isEmpty()) {
            requireVertex(question.about, id);
        }
        return chains;
    }

    private void requireVertex(Kind kind, String id) {
        if (graph.execute(Question.find(kind) + " RETURN 1", Map.of("id", id))
                .rows()
                .isEmpty()) {
            throw new PergolaException(
                    ErrorCode.VERTEX_NOT_FOUND, "No " + kind.label() + " has the ID " + Literals.show(id) + ".");
        }
    }
}
