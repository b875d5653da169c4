package dev.pergola.knowledge;

import dev.pergola.Graph;
import dev.pergola.PergolaException;
import dev.pergola.query.load.document.JsonSequence;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ChangeCounts;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Imports a file of elements. It is read four times, so that only its IDs are held in memory. */
final class KnowledgeFile {
    private static final int MAX_LINES_REPORTED = 20;

    private final Source source;
    private final Graph graph;
    private final Violations violations;
    private ChangeCounts changes = ChangeCounts.NONE;

    KnowledgeFile(Path file, Charset encoding, Graph graph) {
        this.source = new Source(file.toString(), null, file, encoding);
        this.graph = graph;
        this.violations = new Violations(line -> file + ", line " + line, MAX_LINES_REPORTED);
    }

    ChangeCounts write() {
        if (Files.exists(source.path()) && !Files.isRegularFile(source.path())) {
            throw failure(0, "it is read more than once, so it must be a plain file.");
        }
        check();
        IdIndexes.ensure(graph);
        inBatches(kind -> !kind.isEdge(), this::write);
        inBatches(Kind::isEdge, this::write);
        return changes;
    }

    private void check() {
        // An edge may come before its ends. The second reading reports what the first finds wrong.
        Map<String, Kind> coming = new HashMap<>();
        long values = read(new Violations(String::valueOf, 0), element -> {
            if (!element.kind.isEdge()) {
                coming.putIfAbsent(element.id(), element.kind);
            }
        });
        if (values == 0) {
            throw failure(0, "it holds no elements.");
        }
        // The check needs the indexes only if there is something to look up, and a faulty file should leave nothing
        // behind.
        if (!graph.execute("MATCH (v:`" + Kind.ANY_VERTEX + "`) RETURN 1 LIMIT 1")
                .rows()
                .isEmpty()) {
            IdIndexes.ensure(graph);
        }
        Names names = new Names();
        inBatches(
                kind -> true,
                (batch, stored) -> batch.forEach(element -> {
                    names.add(element);
                    stored.check(element, coming);
                    if (element.expectedVersion() != null) {
                        element.violates("has an expected version, which only a batch can take.");
                    }
                }));
        if (violations.count() > 0) {
            throw violations.report(ErrorCode.IMPORT_ERROR);
        }
    }

    private void write(List<Checked> batch, Stored stored) {
        // Another writer may have deleted an end since the check.
        batch.forEach(element -> stored.check(element, Map.of()));
        if (violations.count() > 0) {
            throw failure(0, "it or the graph changed during the import. Run it again.");
        }
        changes = changes.plus(graph.apply(new Writes(batch, stored).batch).changes());
    }

    private void inBatches(Predicate<Kind> wanted, BiConsumer<List<Checked>, Stored> action) {
        List<Checked> batch = new ArrayList<>();
        read(violations, element -> {
            if (wanted.test(element.kind)) {
                batch.add(element);
            }
            if (batch.size() == Knowledge.MAX_BATCH) {
                action.accept(batch, new Stored(graph, batch));
                batch.clear();
            }
        });
        if (!batch.isEmpty()) {
            action.accept(batch, new Stored(graph, batch));
        }
    }

    /** Returns the number of values in the file. */
    private long read(Violations found, Consumer<Checked> action) {
        AtomicLong values = new AtomicLong();
        try {
            JsonSequence.forEach(source, (value, line) -> {
                values.incrementAndGet();
                if (value instanceof Map<?, ?> fields) {
                    Optional.ofNullable(Checked.of(Element.of(fields), line, found))
                            .ifPresent(action);
                } else {
                    found.add(line, "An element is a JSON object.");
                }
            });
            return values.get();
        } catch (UnreadableTable e) {
            throw failure(e.line(), e.problem());
        }
    }

    private PergolaException failure(long line, String problem) {
        return new PergolaException(
                ErrorCode.IMPORT_ERROR, source.name() + (line > 0 ? ", line " + line : "") + ": " + problem);
    }
}
