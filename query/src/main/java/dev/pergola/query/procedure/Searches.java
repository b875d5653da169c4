package dev.pergola.query.procedure;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.procedure.Procedure.Input;
import dev.pergola.query.procedure.Procedure.Output;
import dev.pergola.query.search.Filter;
import dev.pergola.query.search.Search;
import dev.pergola.query.search.SearchIndexes;
import dev.pergola.query.search.TextMode;
import dev.pergola.query.search.VectorQuestion;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The procedures of full-text and vector indexes. The first argument of a search names an index. */
public final class Searches {
    private static final long USUAL_K = 10;

    /** How many candidates a walk keeps unless it is told, and how far down both rankings a fusion reads. */
    private static final long USUAL_CANDIDATES = 64;

    private static final long MAX_K = 1_000_000;

    private static final Input K = Input.optional("k", ValueKind.INTEGER, USUAL_K);
    private static final Input FILTER = Input.optional("filter", ValueKind.MAP, Map.of());
    private static final Input MODE = Input.optional("mode", ValueKind.TEXT, "any");
    private static final Input CANDIDATES = Input.optional("candidates", ValueKind.INTEGER, USUAL_CANDIDATES);
    private static final Input EXACT = Input.optional("exact", ValueKind.BOOLEAN, false);
    private static final Input INDEX = Input.required("index", ValueKind.TEXT);
    private static final Input TEXT_INDEX = Input.required("text_index", ValueKind.TEXT);
    private static final Input VECTOR_INDEX = Input.required("vector_index", ValueKind.TEXT);
    private static final Input TEXT = Input.required("text", ValueKind.TEXT);
    private static final Input VECTOR = Input.required("vector", ValueKind.LIST);
    private static final Output VERTEX = new Output("vertex", ValueKind.VERTEX);
    private static final Output SCORE = new Output("score", ValueKind.FLOAT);

    private static final List<Procedure> SEARCHES = List.of(
            search(
                    "text_search",
                    "The vertices whose text best matches some words, by BM25.",
                    List.of(INDEX, TEXT, K, FILTER, MODE),
                    List.of(VERTEX, SCORE)),
            search(
                    "vector_search",
                    "The vertices whose vectors are most like a vector.",
                    List.of(INDEX, VECTOR, K, FILTER, CANDIDATES, EXACT),
                    List.of(VERTEX, SCORE)),
            search(
                    "hybrid_search",
                    "The vertices that rank best by words and by a vector together.",
                    List.of(TEXT_INDEX, TEXT, VECTOR_INDEX, VECTOR, K, FILTER, MODE, CANDIDATES, EXACT),
                    List.of(VERTEX, SCORE, new Output("text_score", null), new Output("vector_score", null))));

    static final List<Procedure> ALL = Stream.concat(
                    SEARCHES.stream(),
                    Stream.of(new Procedure(
                            "search_indexes",
                            "The full-text and vector indexes, with their options and how far their files have come.",
                            List.of(),
                            Stream.of("name", "type", "label", "properties", "options", "indexed", "pending")
                                    .map(name -> new Output(name, null))
                                    .toList(),
                            (arguments, run, at) -> list(run.graph()))))
            .toList();

    private final List<Input> inputs;
    private final List<?> arguments;

    private Searches(List<Input> inputs, List<?> arguments) {
        this.inputs = inputs;
        this.arguments = arguments;
    }

    public static boolean includes(Procedure procedure) {
        return SEARCHES.contains(procedure);
    }

    /** For {@code EXPLAIN}: the arguments are constants or other expressions. Null if the procedure is no search. */
    public static @Nullable Searches planned(Procedure procedure, List<Expr> arguments) {
        return includes(procedure)
                ? new Searches(
                        procedure.inputs(),
                        arguments.stream()
                                .map(argument -> argument instanceof Constant constant ? constant.value() : argument)
                                .toList())
                : null;
    }

    /** The most rows, as far as a plan can tell. */
    public long expectedRows() {
        return valueOf(K) instanceof Long k ? k : USUAL_K;
    }

    /** Each index with the way in which it is read, and the number of candidates that it gives. */
    public String accessPaths(Schema schema) {
        List<String> paths = new ArrayList<>();
        if (inputs.contains(TEXT)) {
            paths.add("fulltext_bm25, " + describe(textIndex(), schema) + ", candidates="
                    + (isHybrid() ? plannedCandidates() : valueOf(K)));
        }
        if (inputs.contains(VECTOR)) {
            paths.add(
                    Boolean.TRUE.equals(valueOf(EXACT))
                            ? "vector_exact_scan, " + describe(vectorIndex(), schema) + ", candidates=all"
                            : "vector_hnsw, " + describe(vectorIndex(), schema) + ", candidates=" + plannedCandidates()
                                    + ", exact where few vectors qualify");
        }
        return " [" + String.join("] [", paths) + "]";
    }

    private static Procedure search(String name, String description, List<Input> inputs, List<Output> outputs) {
        return new Procedure(name, description, inputs, outputs, (values, run, at) -> {
            try {
                return new Searches(inputs, Arrays.asList(values)).open(run, at);
            } catch (CodedException refused) {
                throw at.error(refused.code(), String.valueOf(refused.getMessage()));
            }
        });
    }

    private Procedure.Cursor open(Execution run, Position at) {
        Schema schema = run.graph().schema();
        int k = count(K);
        IndexDefinition ofText = inputs.contains(TEXT) ? find(textIndex(), SearchOptions.Text.TYPE, schema) : null;
        IndexDefinition ofVectors =
                inputs.contains(VECTOR) ? find(vectorIndex(), SearchOptions.Vectors.TYPE, schema) : null;
        if (ofText != null && ofVectors != null && ofText.label() != ofVectors.label()) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The index " + ofText.name() + " is on " + schema.labelOf(ofText) + ", and " + ofVectors.name()
                            + " on " + schema.labelOf(ofVectors) + ". Name two indexes on the same.");
        }
        int candidates = ofVectors == null ? k : Math.max(k, count(CANDIDATES));
        int wanted = isHybrid() ? candidates : k;
        Filter filter = new Filter((Map<?, ?>) given(FILTER), Objects.requireNonNullElse(ofText, ofVectors), run);
        Search.Figures figures = (name, count) -> run.meter().noteFigure(at, name, count);
        List<Search> searches = new ArrayList<>(2);
        if (ofText != null) {
            searches.add(Search.ofText(ofText, (String) given(TEXT), mode(), wanted, filter, run, figures));
        }
        if (ofVectors != null && ofVectors.search() instanceof SearchOptions.Vectors options) {
            float[] vector =
                    options.floatsOf(valueOf(VECTOR), () -> "The vector to search " + ofVectors.name() + " for");
            VectorQuestion question = new VectorQuestion(options, vector, wanted, candidates, (Boolean) given(EXACT));
            searches.add(Search.ofVector(ofVectors, question, filter, run, figures));
        }
        return k == 0 ? Procedure.Cursor.over(List.of()) : new SearchRows(searches, k, run);
    }

    private boolean isHybrid() {
        return inputs.contains(TEXT_INDEX);
    }

    private Input textIndex() {
        return isHybrid() ? TEXT_INDEX : INDEX;
    }

    private Input vectorIndex() {
        return isHybrid() ? VECTOR_INDEX : INDEX;
    }

    private @Nullable Object valueOf(Input input) {
        Object value = arguments.get(inputs.indexOf(input));
        return value != null ? value : input.otherwise();
    }

    private Object given(Input input) {
        return Objects.requireNonNull(valueOf(input));
    }

    private int count(Input input) {
        long count = (Long) given(input);
        if (count < 0 || count > MAX_K) {
            throw new CodedException(
                    count < 0 ? ErrorCode.INVALID_ARGUMENT : ErrorCode.LIMIT_EXCEEDED,
                    input.name() + " is " + count + ". Give a number from 0 to " + MAX_K + ".");
        }
        return (int) count;
    }

    private TextMode mode() {
        for (TextMode mode : TextMode.values()) {
            if (mode.name().equalsIgnoreCase((String) given(MODE))) {
                return mode;
            }
        }
        throw new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "The mode is " + Literals.show(valueOf(MODE)) + ". Give 'any', 'all' or 'syntax'.");
    }

    private IndexDefinition find(Input input, String type, Schema schema) {
        String name = (String) given(input);
        IndexDefinition index = schema.index(name);
        if (index == null) {
            List<String> known = schema.searchIndexes().stream()
                    .filter(other -> other.type().equals(type) && other.state() == IndexDefinition.State.READY)
                    .map(IndexDefinition::name)
                    .toList();
            throw new CodedException(
                    ErrorCode.INDEX_NOT_FOUND,
                    "There is no " + type + " index named " + name + " here. "
                            + (known.isEmpty()
                                    ? "Make one with CREATE " + type.toUpperCase(Locale.ROOT) + " INDEX"
                                    : "There is: " + String.join(", ", known))
                            + ". An index of a table is searched with SELECT, and named by a literal.");
        } else if (!index.type().equals(type)) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    index.name() + " is a " + index.type() + " index. Name a " + type + " index.");
        } else if (index.state() != IndexDefinition.State.READY) {
            throw new CodedException(
                    ErrorCode.INDEX_NOT_FOUND,
                    "The index " + index.name() + " is still being created. Try again once that has ended.");
        }
        return index;
    }

    private String plannedCandidates() {
        return valueOf(K) instanceof Long k && valueOf(CANDIDATES) instanceof Long candidates
                ? Long.toString(Math.max(k, candidates))
                : "max(" + valueOf(K) + ", " + valueOf(CANDIDATES) + ")";
    }

    private String describe(Input input, Schema schema) {
        IndexDefinition index = valueOf(input) instanceof String name ? schema.index(name) : null;
        return index == null
                ? "index " + valueOf(input)
                : "index " + index.name() + " on " + schema.labelOf(index) + " ("
                        + String.join(", ", schema.namesOf(index)) + ")";
    }

    private static Procedure.Cursor list(GraphReader graph) {
        Schema schema = graph.schema();
        List<List<?>> rows = new ArrayList<>();
        for (IndexDefinition index : SearchIndexes.ready(graph)) {
            List<@Nullable Object> row = new ArrayList<>(List.of(
                    index.name(),
                    index.type(),
                    schema.labelOf(index),
                    schema.namesOf(index),
                    Objects.requireNonNull(index.search()).toMap()));
            row.addAll(SearchIndexes.progressOf(index, graph));
            rows.add(row);
        }
        return Procedure.Cursor.over(rows);
    }
}
