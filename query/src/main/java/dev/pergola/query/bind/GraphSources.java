package dev.pergola.query.bind;

import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.syntax.Source;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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
        int graph = binding.graphNamed(source.graph(), source.at());
        Region region = new Region();
        ReturnBinder.Result yielded = region.add(Region.Kind.QUERY, binding, () -> {
            binding.use(graph);
            return CallBinder.bind(source.call(), binding, Scope.over(left.forGraph()));
        });
        List<SqlColumn> columns = new ArrayList<>();
        yielded.scope().variables().forEach((name, value) -> columns.add(SqlColumn.ofGraph(name, graph, value)));
        return new Relation(region, List.of(), columns);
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

    /** {@code *} is every variable, and {@code x.*} every property that such an element has ever had. */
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
        Schema schema = binding.names.schema();
        return IntStream.range(0, schema.properties().size())
                .filter(id ->
                        schema.kindsHeld(kind == ValueKind.VERTEX ? ElementKind.VERTEX : ElementKind.EDGE, id) != 0)
                .mapToObj(id -> new Name(schema.properties().name(id), true, star.at()))
                .map(name -> new Clause.Column(
                        new Expression.Property(new Expression.Variable(element), name, star.at()), null, name.text()))
                .toList();
    }
}
