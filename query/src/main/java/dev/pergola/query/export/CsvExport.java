package dev.pergola.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.format.CsvRowWriter;
import dev.pergola.query.format.ExportedIndexes;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of vertices for each first label and one of edges for each label, with neo4j-admin's headers. Each file costs
 * a walk over a range of vertices, so only the most common labels get their own, and the others share one.
 */
final class CsvExport {
    private static final int MAX_OWN_FILES = 32;
    private static final int MAX_STEM_LENGTH = 60;
    private static final int MAX_RECORD_CHARS = 16 << 20;
    private static final int BUFFER_CHARS = 1 << 16;
    private static final int SHARED = NameTable.UNKNOWN;
    private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w-]*\\.(vertices|edges)\\.csv");

    /** What the first walk learns about a file. */
    private static final class Sheet {
        final SortedMap<Integer, ExportType> columns = new TreeMap<>();
        long fromVertex = Long.MAX_VALUE;
        long untilVertex;

        void add(ElementRecord element) {
            long vertex = element instanceof EdgeRecord edge ? edge.source() : element.id();
            fromVertex = Math.min(fromVertex, vertex);
            untilVertex = vertex + 1;
            PropertyMap properties = element.properties();
            for (int i = 0; i < properties.size(); i++) {
                columns.merge(
                        properties.idAt(i),
                        ExportType.of(properties.valueAt(i)),
                        (known, found) -> known == found ? known : ExportType.JSON);
            }
        }
    }

    private final ElementWalk walk;
    private final boolean raw;
    private final Set<String> fileNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    CsvExport(ElementWalk walk, boolean raw) {
        this.walk = walk;
        this.raw = raw;
    }

    /** Whether an export may have a file of this name, which then stays within its folder. */
    static boolean isFileName(String name) {
        return FILE_NAME.matcher(name).matches() || name.equals(ExportedIndexes.FILE);
    }

    void write(ExportFiles files) throws IOException {
        for (ElementKind kind : ElementKind.values()) {
            IntSet own = mostCommonLabels(kind);
            IntUnaryOperator sheetOf = label -> own.contains(label) ? label : SHARED;
            Map<Integer, Sheet> sheets = new TreeMap<>();
            walk.all(
                    kind,
                    element -> sheets.computeIfAbsent(
                                    sheetOf.applyAsInt(ElementWalk.firstLabel(element)), unused -> new Sheet())
                            .add(element));
            if (sheets.isEmpty() && kind == ElementKind.VERTEX) {
                sheets.put(SHARED, new Sheet());
            }
            for (Map.Entry<Integer, Sheet> entry : sheets.entrySet()) {
                int number = entry.getKey();
                Sheet sheet = entry.getValue();
                write(
                        new ElementWalk.Part(
                                kind,
                                label -> sheetOf.applyAsInt(label) == number,
                                Math.min(sheet.fromVertex, sheet.untilVertex),
                                sheet.untilVertex),
                        sheet,
                        files.next(fileName(kind, number)));
            }
        }
        List<?> indexes = ExportedIndexes.describe(walk.schema);
        if (!indexes.isEmpty()) {
            files.next(ExportedIndexes.FILE).write((ExportText.json(indexes) + "\n").getBytes(UTF_8));
        }
    }

    private IntSet mostCommonLabels(ElementKind kind) {
        return IntOpenHashSet.toSet(IntStream.range(0, walk.schema.labels(kind).size())
                .boxed()
                .sorted(Comparator.comparingLong(label -> -walk.count(kind, label)))
                .limit(MAX_OWN_FILES)
                .mapToInt(Integer::intValue));
    }

    /** In ASCII, so that it is the same on every file system. The labels themselves are in the cells. */
    private String fileName(ElementKind kind, int label) {
        String text =
                label == SHARED ? "other" : walk.schema.labels(kind).name(label).replaceAll("\\W", "_");
        String stem = text.substring(0, Math.min(text.length(), MAX_STEM_LENGTH));
        String ending = kind == ElementKind.VERTEX ? ".vertices.csv" : ".edges.csv";
        String name = stem + ending;
        for (int suffix = 2; !fileNames.add(name); suffix++) {
            name = stem + "-" + suffix + ending;
        }
        return name;
    }

    private void write(ElementWalk.Part part, Sheet sheet, OutputStream file) throws IOException {
        String space = raw ? "(pergola-raw)" : "(pergola)";
        List<@Nullable Object> row = new ArrayList<>(
                part.kind() == ElementKind.VERTEX
                        ? List.of(":ID" + space, ":LABEL")
                        : List.of(":START_ID" + space, ":END_ID" + space, ":TYPE"));
        sheet.columns.forEach(
                (property, type) -> row.add(walk.schema.properties().name(property) + ":" + type.word()));
        Writer text = new BufferedWriter(new OutputStreamWriter(file, UTF_8), BUFFER_CHARS);
        CsvRowWriter csv = new CsvRowWriter(text, raw);
        try {
            csv.write(row);
            walk.over(part, element -> {
                fill(row, element, sheet);
                csv.write(row);
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        text.flush();
    }

    private void fill(List<@Nullable Object> row, ElementRecord element, Sheet sheet) {
        row.clear();
        if (element instanceof EdgeRecord edge) {
            row.add(edge.source());
            row.add(edge.target());
        } else {
            row.add(element.id());
        }
        row.add(element.labels().isEmpty() ? null : ExportText.labels(walk.labelsOf(element)));
        sheet.columns.forEach((property, type) -> {
            Object value = element.properties().get(property);
            row.add(value == null || (value instanceof Number && type != ExportType.JSON) ? value : type.text(value));
        });
        long chars = 0;
        for (Object cell : row) {
            chars += cell instanceof String text ? text.length() + 1 : 0;
        }
        if (chars > MAX_RECORD_CHARS) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The element with the ID " + element.id() + " is past the limit of 16 MiB for one CSV record,"
                            + " so it could not be imported again. Export as JSON.");
        }
    }
}
