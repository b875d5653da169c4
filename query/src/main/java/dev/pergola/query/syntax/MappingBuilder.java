package dev.pergola.query.syntax;

import dev.pergola.query.syntax.GrammarParser.ColumnContext;
import dev.pergola.query.syntax.GrammarParser.CreateMappingContext;
import dev.pergola.query.syntax.GrammarParser.DescribeMappingContext;
import dev.pergola.query.syntax.GrammarParser.ElementHeadContext;
import dev.pergola.query.syntax.GrammarParser.ElementLabelsContext;
import dev.pergola.query.syntax.GrammarParser.ElementPropertiesContext;
import dev.pergola.query.syntax.GrammarParser.EndPointContext;
import dev.pergola.query.syntax.GrammarParser.MappingStatementContext;
import dev.pergola.query.syntax.GrammarParser.NameListContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements about property graphs over tables. */
record MappingBuilder(Tokens tokens) {
    Statement statement(MappingStatementContext node) {
        Position at = tokens.at(node);
        if (node instanceof CreateMappingContext create) {
            if (create.REPLACE() != null && create.ifNotExists() != null) {
                throw tokens.error(create.ifNotExists().start, "this contradicts OR REPLACE. Keep one of them.");
            }
            PropertyGraph graph = new PropertyGraph(
                    tokens.name(create.name()),
                    create.vertices.stream()
                            .map(table -> element(table.elementHead(), table.elementLabels()))
                            .toList(),
                    create.edges.stream()
                            .map(table -> new PropertyGraph.Edge(
                                    element(table.elementHead(), table.elementLabels()),
                                    end(table.from),
                                    end(table.to)))
                            .toList());
            return new Statement.CreateMapping(graph, create.REPLACE() != null, create.ifNotExists() != null, at);
        }
        return new Statement.ShowMappings(
                node instanceof DescribeMappingContext describe ? tokens.name(describe.name()) : null, at);
    }

    private PropertyGraph.Element element(ElementHeadContext head, ElementLabelsContext labels) {
        return new PropertyGraph.Element(
                tokens.name(head.table),
                head.bare == null ? tokens.optionalName(head.as) : tokens.name(head.bare),
                names(head.nameList()),
                labels.elementLabel().isEmpty()
                        ? List.of(label(null, labels.elementProperties()))
                        : labels.elementLabel().stream()
                                .map(label -> label(tokens.optionalName(label.name()), label.elementProperties()))
                                .toList());
    }

    private PropertyGraph.Label label(@Nullable Name name, @Nullable ElementPropertiesContext properties) {
        if (properties == null || properties.ALL() != null) {
            return new PropertyGraph.Label(name, null, names(properties == null ? null : properties.nameList()));
        }
        return new PropertyGraph.Label(
                name, properties.column().stream().map(this::property).toList(), List.of());
    }

    private PropertyGraph.Property property(ColumnContext column) {
        return new PropertyGraph.Property(
                ExpressionBuilder.built(column.expression()),
                tokens.textOf(column.expression()),
                tokens.optionalName(column.name()));
    }

    private PropertyGraph.End end(EndPointContext end) {
        return new PropertyGraph.End(names(end.own), tokens.name(end.name()), names(end.theirs));
    }

    private List<Name> names(@Nullable NameListContext list) {
        return list == null ? List.of() : tokens.names(list.name());
    }
}
