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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Imports a file of elements. It is read four times, so that only its IDs are held in memory. */
final class KnowledgeFile {
    private static final int MAX_LINES_REPORTED = 20;

    private final Source source;
    private final Graph graph;
    private final IdIndexes indexes;
    private final Violations violations;
    private ChangeCounts changes = ChangeCounts.NONE;

    KnowledgeFile(Path file, Charset encoding, Graph graph, IdIndexes indexes) {
        this.source = new Source(file.toString(), null, file, encoding);
        this.graph = graph;
        this.indexes = indexes;
        this.violations = new Violations(line -> file + ", line " + line, MAX_LINES_REPORTED);
    }

    ChangeCounts write() {
        if (Files.exists(source.path()) && !Files.isRegularFile(source.path())) {
            throw failure(0, "it is read more than once, so it must be a plain file.");
        }
        Names names = new Names();
        read(element -> {
            names.add(element);
            if (element.expectedVersion() != null) {
                element.violates("has an expected version, which only a batch can take.");
            }
        });
        requireSound();
        if (names.isEmpty()) {
            throw failure(0, "it holds no elements.");
        }
        indexes.ensure();
        inBatches(kind -> true, (batch, stored) -> batch.forEach(element -> stored.check(element, names.vertices)));
        requireSound();
        inBatches(kind -> !kind.isEdge(), this::write);
        inBatches(Kind::isEdge, this::write);
        return changes;
    }

    private void write(List<Checked> batch, Stored stored) {
        // Another writer may have deleted an end since the check.
        batch.forEach(element -> stored.check(element, Map.of()));
        if (violations.count() > 0) {
            throw failure(0, "it or the graph changed during the import. Run it again.");
        }
        changes = changes.plus(graph.apply(new Writes(batch, stored).batch).changes());
    }

    private void requireSound() {
        if (violations.count() > 0) {
            throw violations.report(ErrorCode.IMPORT_ERROR);
        }
    }

    private void inBatches(Predicate<Kind> wanted, BiConsumer<List<Checked>, Stored> action) {
        List<Checked> batch = new ArrayList<>();
        read(element -> {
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

    private void read(Consumer<Checked> action) {
        try {
            JsonSequence.forEach(source, (value, line) -> {
                if (value instanceof Map<?, ?> fields) {
                    Optional.ofNullable(Checked.of(Element.of(fields), line, violations))
                            .ifPresent(action);
                } else {
                    violations.add(line, "An element is a JSON object.");
                }
            });
        } catch (UnreadableTable e) {
            throw failure(e.line(), e.problem());
        }
    }

    private PergolaException failure(long line, String problem) {
        return new PergolaException(
                ErrorCode.IMPORT_ERROR, source.name() + (line > 0 ? ", line " + line : "") + ": " + problem);
    }
}
