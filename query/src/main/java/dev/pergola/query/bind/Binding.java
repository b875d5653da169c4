package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.ValueCheck;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/** What the binders of one statement build together: its steps, slots, parameters and names. */
final class Binding {
    /** Each part becomes a few operators that call each other, so this bounds the stack. */
    private static final int MAX_PARTS = 500;

    private static final int MAX_WIDTH = 2000;

    /** The graph that a statement in SQL starts on. */
    static final int TABLES = 0;

    /** Those of the graph that is being bound. */
    GraphNames names;

    final List<BoundQuery.GraphReference> references = new ArrayList<>();
    final List<Step> steps = new ArrayList<>();
    final SqlTypes types = new SqlTypes();
    final NativeStars nativeStars = new NativeStars();
    final List<Subquery> subqueries = new ArrayList<>();
    private final Map<String, Parameter> parameters = new LinkedHashMap<>();
    private final Set<ValueCheck> parameterChecks = new LinkedHashSet<>();
    private final Map<List<Integer>, Slot> edgeProperties = new HashMap<>();
    private final List<GraphNames> graphs = new ArrayList<>();
    private final Function<@Nullable Name, Schema> schemas;

    /** The number of vertices with a label in the graph of a schema, if the statement is bound in order to run. */
    ToLongBiFunction<Schema, Integer> sizes = (schema, label) -> 0;

    private int graph;
    private int slots;
    private int unnamedSlots;
    private int parts;

    Binding(Schema schema) {
        this(schema, Binder.NO_GRAPHS);
    }

    Binding(Schema schema, Function<@Nullable Name, Schema> schemas) {
        this.names = new GraphNames(schema);
        this.schemas = schemas;
        graphs.add(names);
    }

    Schema tables() {
        return graphs.get(TABLES).schema();
    }

    TableCatalog catalog() {
        return tables().catalog();
    }

    double vertices(int inGraph, int label) {
        return (double) sizes.applyAsLong(graphs.get(inGraph).schema(), label);
    }

    List<GraphNames> graphs() {
        return graphs;
    }

    /** The number of the graph that the next step, and an expression that is bound now, will read. */
    int graph() {
        return graph;
    }

    /** The number of a graph among those that the statement reads. Null names the current graph. */
    @SuppressWarnings("ReferenceEquality") // No two graphs share a schema.
    int graphNamed(@Nullable Name name, Position at) {
        Schema schema = GraphNames.placed(name == null ? at : name.at(), () -> schemas.apply(name));
        int number = 1;
        while (number < graphs.size() && graphs.get(number).schema() != schema) {
            number++;
        }
        if (number == graphs.size()) {
            graphs.add(new GraphNames(schema));
        }
        references.add(new BoundQuery.GraphReference(name, number));
        return number;
    }

    /** The mapping that is being read, if SQL has named it. */
    @SuppressWarnings("ReferenceEquality") // No two graphs share a schema.
    @Nullable
    Mapping mapping() {
        for (BoundQuery.GraphReference reference : references) {
            Name name = reference.name();
            Mapping mapping =
                    name == null ? null : Mappings.find(graphs.get(TABLES).schema(), name.text(), name.quoted());
            if (mapping != null && mapping.schema() == names.schema()) {
                return mapping;
            }
        }
        return null;
    }

    /** Lets the steps from here on read a graph. */
    void use(int wanted) {
        if (!steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Use idle) {
            steps.remove(steps.size() - 1);
            turnTo(idle.before());
        }
        if (wanted != graph) {
            steps.add(new Step.Use(wanted, graph));
            turnTo(wanted);
        }
    }

    /** Binds on another graph what adds no step here. */
    <T> T within(int other, Supplier<T> body) {
        int own = graph;
        turnTo(other);
        T result = body.get();
        turnTo(own);
        return result;
    }

    private void turnTo(int wanted) {
        graph = wanted;
        names = graphs.get(wanted);
    }

    /** Adds a step that was bound apart. */
    void add(Step step) {
        if (step instanceof Step.Use use) {
            use(use.graph());
        } else if (step instanceof Step.Match pattern) {
            addPattern(pattern);
        } else {
            steps.add(step);
        }
    }

    /** Binds steps into a list of their own. The steps after those so far stay on their graph. */
    <T> T apart(List<Step> into, Supplier<T> body) {
        List<Step> before = List.copyOf(steps);
        steps.clear();
        T result = within(graph, body);
        into.addAll(steps);
        steps.clear();
        steps.addAll(before);
        return result;
    }

    int parts() {
        return parts;
    }

    /**
     * Adds a pattern. One that directly follows another joins it, so that the planner may start in either, unless a
     * random condition has to be tried once for each match of the first.
     */
    void addPattern(Step.Match pattern) {
        if (!steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Match last && !last.varies()) {
            steps.set(steps.size() - 1, last.and(pattern));
        } else {
            steps.add(pattern);
        }
    }

    /** Adds a filter, as a pattern of conditions alone. */
    void addFilter(List<Expr> conditions, Position at) {
        addPattern(new Step.Match(List.of(), List.of(), conditions, at));
    }

    /** Binds steps apart from those so far. {@code body} adds them as usual, and returns their results. */
    Branch branch(Supplier<List<Slot>> body) {
        int firstOwn = slots;
        List<Step> own = new ArrayList<>();
        List<Slot> results = apart(own, body);
        return Branch.of(own, results, firstOwn);
    }

    /** The index that the next slot gets. */
    int nextSlot() {
        return slots;
    }

    Slot slot(String name) {
        return Slot.of(slots++, name);
    }

    Slot slotFor(@Nullable Name variable) {
        return slot(variable == null ? "_" + ++unnamedSlots : variable.text());
    }

    Slot edgeProperty(Slot edge, int property, String name) {
        return edgeProperties.computeIfAbsent(
                List.of(edge.index(), property), key -> new Slot(slots++, name, edge.index(), property));
    }

    Slot edgeLabel(Slot edge) {
        Slot label = edgeProperty(edge, Slot.LABEL, "type(" + edge + ")");
        types.note(label, SqlTypes.ofKind(ValueKind.TEXT));
        return label;
    }

    Parameter parameter(String name, Position at) {
        return parameters.computeIfAbsent(name, key -> new Parameter(parameters.size(), name, at));
    }

    void checkAtStart(ValueCheck check) {
        parameterChecks.add(check);
    }

    Parameters parameters() {
        return new Parameters(List.copyOf(parameters.values()), List.copyOf(parameterChecks));
    }

    /** Each column, aggregate and sort key holds a vector for every batch. */
    static void checkWidth(int count, String what, Position at) {
        if (count > MAX_WIDTH) {
            throw at.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The clause is past the limit of " + MAX_WIDTH + " " + what + ". Use fewer, or split the query.");
        }
    }

    /** Counts a clause, a {@code LET} variable, or a path or an edge in a {@code MATCH}. */
    void countPart(Position at) {
        if (++parts > MAX_PARTS) {
            throw at.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is past the limit of " + MAX_PARTS
                            + " clauses, tables, LET variables, and paths and edges"
                            + " to match. Split it, or pass the data as a list to FOR. One INSERT may have any number"
                            + " of elements.");
        }
    }
}
