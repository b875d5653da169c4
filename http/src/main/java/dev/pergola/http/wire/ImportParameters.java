package dev.pergola.http.wire;

import dev.pergola.query.load.DateOrder;
import dev.pergola.query.load.DecimalMark;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.InputFormat;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An import's options as query parameters, named as on the command line. None of them is a path. */
public final class ImportParameters {
    public static final String GRAPH = "graph";
    public static final String REJECTS = "rejects";

    private static final String COLUMN = "column.";
    private static final String ZONE = "zone.";

    private record Option(
            String name,
            Function<ImportRequest, @Nullable Object> of,
            BiConsumer<ImportRequest.Builder, String> into) {}

    private static final List<Option> ALL = List.of(
            new Option("format", ImportRequest::format, (to, text) -> to.format(constant(InputFormat.class, text))),
            new Option("encoding", ImportRequest::encoding, (to, text) -> to.encoding(Charset.forName(text))),
            new Option("delimiter", ImportRequest::delimiter, (to, text) -> to.delimiter(character(text))),
            new Option(
                    "decimal",
                    ImportRequest::decimalMark,
                    (to, text) -> to.decimalMark(constant(DecimalMark.class, text))),
            new Option(
                    "date-order",
                    ImportRequest::dateOrder,
                    (to, text) -> to.dateOrder(constant(DateOrder.class, text))),
            new Option("table", ImportRequest::table, ImportRequest.Builder::table),
            columns("key", ImportRequest::key, ImportRequest.Builder::key),
            columns("id", request -> request.keyColumns().ids(), ImportRequest.Builder::idColumns),
            columns("source", request -> request.keyColumns().sources(), ImportRequest.Builder::sourceColumns),
            columns("target", request -> request.keyColumns().targets(), ImportRequest.Builder::targetColumns),
            new Option("sheet", ImportRequest::sheet, ImportRequest.Builder::sheet),
            new Option("label", ImportRequest::nodeLabel, ImportRequest.Builder::nodeLabel),
            new Option("edge-label", ImportRequest::edgeLabel, ImportRequest.Builder::edgeLabel),
            new Option("create-vertices", ImportRequest::createVertices, (to, text) -> to.createVertices(flag(text))),
            new Option("dry-run", ImportRequest::dryRun, (to, text) -> to.dryRun(flag(text))),
            new Option("again", ImportRequest::again, (to, text) -> to.again(flag(text))));

    private ImportParameters() {}

    public static Map<String, String> of(@Nullable String graph, ImportRequest request) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (Option option : ALL) {
            Object value = option.of().apply(request);
            if (value != null) {
                parameters.put(option.name(), value.toString());
            }
        }
        request.columnTypes().forEach((column, type) -> parameters.put(COLUMN + column, type));
        request.zones().forEach((name, zone) -> parameters.put(ZONE + name, zone.getId()));
        parameters.put(REJECTS, String.valueOf(request.rejects() != null));
        if (graph != null) {
            parameters.put(GRAPH, graph);
        }
        return parameters;
    }

    /** Sets all but {@link #GRAPH} and {@link #REJECTS}, and refuses a parameter that is unknown. */
    public static ImportRequest.Builder read(Map<String, String> parameters) {
        ImportRequest.Builder request = ImportRequest.builder();
        parameters.forEach((name, text) -> {
            try {
                if (name.startsWith(COLUMN)) {
                    request.columnType(name.substring(COLUMN.length()), text);
                } else if (name.startsWith(ZONE)) {
                    request.zone(name.substring(ZONE.length()), text);
                } else if (name.equals(REJECTS)) {
                    flag(text);
                } else if (!name.equals(GRAPH)) {
                    named(name).into().accept(request, text);
                }
            } catch (IllegalArgumentException e) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT, "The parameter " + name + " cannot be '" + text + "'.", e);
            }
        });
        return request;
    }

    /** One that ends in a point is followed by a column's or a zone's name. */
    public static List<String> names() {
        return Stream.concat(
                        Stream.of(GRAPH, REJECTS, COLUMN, ZONE), ALL.stream().map(Option::name))
                .toList();
    }

    /** A parameter without a value is true. */
    public static boolean flag(@Nullable String text) {
        if (text != null && !List.of("", "true", "false").contains(text)) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "A switch is true or false, not '" + text + "'.");
        }
        return text != null && !text.equals("false");
    }

    private static Option columns(
            String name,
            Function<ImportRequest, List<String>> of,
            BiConsumer<ImportRequest.Builder, List<String>> into) {
        return new Option(
                name,
                request -> of.apply(request).isEmpty() ? null : String.join(",", of.apply(request)),
                (to, text) -> into.accept(
                        to, Stream.of(text.split(",", -1)).map(String::strip).toList()));
    }

    private static Option named(String name) {
        return ALL.stream()
                .filter(option -> option.name().equals(name))
                .findAny()
                .orElseThrow(() -> new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        "An import has no parameter " + name + ". It has graph, rejects, column.NAME, zone.NAME, "
                                + ALL.stream().map(Option::name).collect(Collectors.joining(", ")) + "."));
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String text) {
        return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
    }

    private static char character(String text) {
        if (text.length() != 1 && !text.equals("tab")) {
            throw new IllegalArgumentException("not one character");
        }
        return text.length() == 1 ? text.charAt(0) : '\t';
    }
}
