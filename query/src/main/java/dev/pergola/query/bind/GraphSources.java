package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.procedure.Procedure;
import dev.pergola.query.procedure.Procedures;
import dev.pergola.query.procedure.Searches;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.syntax.Source;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the sources in {@code FROM} that read a graph: {@code GRAPH_TABLE}, its two shorthands, and procedures. */
final class GraphSources {
    /** The procedures of SQL alone, as the patterns that they stand for. */
    private static final Map<String, String> SHORTHANDS = Map.of(
            "graph_nodes",
            "(v) COLUMNS (element_id(v) AS id, labels(v) AS labels, properties(v) AS properties,"
                    + " element_version(v) AS version)",
            "graph_edges",
            "(a)-[e]->(b) COLUMNS (element_id(e) AS id, type(e) AS label, element_id(a) AS source,"
                    + " element_id(b) AS target, properties(e) AS properties, element_version(e) AS version)");

    private GraphSources() {}

    static Relation bind(Source.GraphTable table, Binding binding, Columns left) {
        int graph = binding.graphNamed(table.graph(), table.at());
        Scope scope = Scope.over(left.forGraph());
        Region region = new Region();
        List<SqlColumn> columns = region.add(Region.Kind.PATTERN, binding, () -> {
            binding.use(graph);
            MatchBinder.bind(table.match(), binding, scope);
            List<SqlColumn> all = new ArrayList<>();
            table.columns().forEach(item -> addColumns(item, binding, scope, all));
            Binding.checkWidth(all.size(), "columns", table.at());
            // A random value is drawn once for each match, whatever it is joined to.
            Map<SqlColumn, SqlColumn> drawn = Region.compute(
                    all.stream()
                            .filter(column -> column.value().expr().varies())
                            .toList(),
                    binding);
            all.replaceAll(column -> drawn.getOrDefault(column, column));
            return all;
        });
        return new Relation(region, List.of(), binding.within(graph, () -> region.offer(columns, binding)));
    }

    static Relation bind(Source.Call source, Binding binding, Columns left) {
        String pattern = SHORTHANDS.get(Scope.fold(source.call().procedure().text()));
        if (pattern != null) {
            return bind(expand(source, pattern), binding, left);
        }
        Table searched = searchedTable(source, binding.tables());
        int graph = searched != null ? Binding.TABLES : binding.graphNamed(source.graph(), source.at());
        Region region = new Region();
        ReturnBinder.Result yielded = region.add(Region.Kind.QUERY, binding, () -> {
            binding.use(graph);
            return CallBinder.bind(source.call(), binding, Scope.over(left.forGraph()));
        });
        List<SqlColumn> columns = new ArrayList<>();
        yielded.scope().variables().forEach((name, value) -> columns.add(SqlColumn.ofGraph(name, graph, value)));
        if (searched != null) {
            // The row's columns take the place of the vertex.
            columns.remove(0);
            columns.replaceAll(score ->
                    searched.column(score.name(), false) == null ? score : score.named("search_" + score.name()));
            columns.addAll(
                    0,
                    Relation.ofTable(region, searched, yielded.slots().get(0)).columns());
        }
        return new Relation(region, List.of(), columns);
    }

    /** The table whose index a search names by a literal, unless it also names a graph. */
    private static @Nullable Table searchedTable(Source.Call source, Schema tables) {
        Procedure procedure = Procedures.find(source.call().procedure().text());
        if (source.graph() != null || procedure == null || !Searches.includes(procedure)) {
            return null;
        }
        List<Clause.Argument> arguments = source.call().arguments();
        for (int i = 0; i < arguments.size(); i++) {
            Name name = arguments.get(i).name();
            if ((name == null
                            ? i == 0
                            : name.text()
                                    .equalsIgnoreCase(procedure.inputs().get(0).name()))
                    && arguments.get(i).value() instanceof Expression.Literal literal
                    && literal.value() instanceof String text) {
                IndexDefinition index = tables.index(text);
                return index == null ? null : tables.catalog().tableWith(index.label());
            }
        }
        return null;
    }

    private static Source.GraphTable expand(Source.Call source, String pattern) {
        Name graph = source.graph();
        for (Clause.Argument argument : source.call().arguments()) {
            Expression value = argument.value();
            if (graph == null && value instanceof Expression.Variable variable) {
                graph = variable.name();
            } else if (graph == null
                    && value instanceof Expression.Literal literal
                    && literal.value() instanceof String text) {
                graph = new Name(text, false, value.at());
            } else {
                throw Refusals.meaningless(
                        value.at(), source.call().procedure().text() + " takes the name of one graph.");
            }
        }
        Select select = SelectBinder.parse("SELECT * FROM GRAPH_TABLE (MATCH " + pattern + ")");
        Source.GraphTable table =
                (Source.GraphTable) ((SelectBody.Block) select.body()).from().get(0);
        return new Source.GraphTable(graph, table.match(), table.columns(), source.at());
    }

    private static void addColumns(Select.Item item, Binding binding, Scope scope, List<SqlColumn> columns) {
        List<Clause.Column> listed = item instanceof Select.Item.All all
                ? spelledOut(all, binding, scope)
                : List.of(((Select.Item.One) item).column());
        for (Clause.Column column : listed) {
            Typed value = new ExpressionBinder(binding, scope).bind(column.value());
            columns.add(SqlColumn.ofGraph(BlockBinder.nameOf(column), binding.graph(), value));
        }
    }

    /** {@code *} is every variable, and {@code x.*} every property that the element may have. */
    private static List<Clause.Column> spelledOut(Select.Item.All star, Binding binding, Scope scope) {
        Name element = star.table();
        if (element == null) {
            return scope.variables().keySet().stream()
                    .map(name ->
                            new Clause.Column(new Expression.Variable(new Name(name, true, star.at())), null, name))
                    .toList();
        }
        ValueKind kind = scope.get(element).kind();
        if (kind != ValueKind.VERTEX && kind != ValueKind.EDGE) {
            throw Refusals.meaningless(element.at(), element.text() + ".* needs one vertex or one edge.");
        }
        List<String> properties = propertiesOf(
                        kind == ValueKind.VERTEX ? ElementKind.VERTEX : ElementKind.EDGE,
                        scope.get(element).expr(),
                        binding)
                .toList();
        if (binding.mapping() == null
                && Objects.requireNonNull(scope.columns()).queries().openViews().isEmpty()) {
            binding.nativeStars.add(element, star.at(), properties);
        }
        return properties.stream()
                .map(name -> new Name(name, true, star.at()))
                .map(name -> new Clause.Column(
                        new Expression.Property(new Expression.Variable(element), name, star.at()), null, name.text()))
                .toList();
    }

    /** Those that a mapping gives its labels, or that they have ever had in a native graph. */
    private static Stream<String> propertiesOf(ElementKind kind, Expr element, Binding binding) {
        Schema schema = binding.names.schema();
        IntList labels = labelsOf(element, binding.steps);
        Mapping mapping = binding.mapping();
        if (mapping != null) {
            return labels.intStream()
                    .mapToObj(label -> mapping.propertiesOf(kind, label))
                    .flatMap(List::stream)
                    .distinct();
        }
        IntStream properties = labels.contains(GraphReader.ANY_LABEL)
                ? IntStream.range(0, schema.properties().size())
                        .filter(property -> schema.kindsHeld(kind, property) != 0)
                : labels.intStream()
                        .flatMap(label ->
                                schema.labelProperties(kind).propertiesOf(label).intStream());
        return properties.distinct().sorted().mapToObj(schema.properties()::name);
    }

    /** Labels of which the pattern asks the element to have one. */
    private static IntList labelsOf(Expr element, List<Step> steps) {
        for (Step step : steps) {
            if (step instanceof Step.Match pattern) {
                for (Expr condition : pattern.conditions()) {
                    IntList labels = new IntArrayList();
                    if (addLabels(condition, element, labels)) {
                        return labels;
                    }
                }
                for (Hop hop : pattern.hops()) {
                    if (hop.edges().edge().equals(element)) {
                        return hop.edges().labels();
                    }
                }
            }
        }
        return IntList.of(GraphReader.ANY_LABEL);
    }

    /** False unless the condition holds only for a vertex that has one of the labels that are added. */
    private static boolean addLabels(Expr condition, Expr vertex, IntList labels) {
        if (condition instanceof HasLabel test) {
            return test.vertex().equals(vertex) && labels.add(test.label());
        }
        return condition instanceof Logical choice
                && choice.connective() == Expression.Connective.OR
                && choice.operands().stream().allMatch(operand -> addLabels(operand, vertex, labels));
    }
}
