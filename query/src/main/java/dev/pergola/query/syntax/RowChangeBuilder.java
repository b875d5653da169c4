package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.ExpressionBuilder.built;

import dev.pergola.query.syntax.GrammarParser.AssignmentsContext;
import dev.pergola.query.syntax.GrammarParser.DeleteRowsContext;
import dev.pergola.query.syntax.GrammarParser.InsertRowsContext;
import dev.pergola.query.syntax.GrammarParser.NameContext;
import dev.pergola.query.syntax.GrammarParser.OnConflictContext;
import dev.pergola.query.syntax.GrammarParser.ReturningContext;
import dev.pergola.query.syntax.GrammarParser.RowChangeContext;
import dev.pergola.query.syntax.GrammarParser.UpdateRowsContext;
import dev.pergola.query.syntax.GrammarParser.WhereContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a {@link RowChange} from its parse tree. */
final class RowChangeBuilder {
    private final Tokens tokens;
    private final SelectBuilder selects;

    RowChangeBuilder(Tokens tokens) {
        this.tokens = tokens;
        this.selects = new SelectBuilder(tokens);
    }

    RowChange build(RowChangeContext node) {
        Position at = tokens.at(node);
        if (node instanceof InsertRowsContext insert) {
            return new RowChange.Insert(
                    target(insert.name(0), tokens.optionalName(insert.as), insert.returning()),
                    selects.names(insert.nameList()),
                    insert.OVERRIDING() != null,
                    insert.select() == null ? null : selects.select(insert.select()),
                    insert.onConflict() == null ? null : onConflict(insert.onConflict()),
                    at);
        } else if (node instanceof UpdateRowsContext update) {
            return new RowChange.Update(
                    target(update.name(), selects.alias(update.alias()), update.returning()),
                    assignments(update.assignments()),
                    selects.sources(update.sources()),
                    condition(update.where()),
                    at);
        }
        DeleteRowsContext delete = (DeleteRowsContext) node;
        return new RowChange.Delete(
                target(delete.name(), selects.alias(delete.alias()), delete.returning()),
                selects.sources(delete.sources()),
                condition(delete.where()),
                at);
    }

    private RowChange.Target target(NameContext node, @Nullable Name alias, @Nullable ReturningContext returning) {
        Name table = tokens.name(node);
        return new RowChange.Target(
                table,
                alias == null ? table : alias,
                returning == null ? List.of() : selects.items(returning.selectItems()));
    }

    private RowChange.OnConflict onConflict(OnConflictContext node) {
        if (node.UPDATE() != null && node.nameList() == null && node.name() == null) {
            throw tokens.error(node.start, "DO UPDATE needs the key that conflicts, as in ON CONFLICT (id) DO UPDATE.");
        }
        return new RowChange.OnConflict(
                selects.names(node.nameList()),
                tokens.optionalName(node.name()),
                node.UPDATE() == null ? List.of() : assignments(node.assignments()),
                condition(node.where()),
                tokens.at(node));
    }

    private List<Clause.Binding> assignments(AssignmentsContext node) {
        return node.binding().stream()
                .map(item -> new Clause.Binding(tokens.name(item.name()), built(item.expression())))
                .toList();
    }

    private static @Nullable Expression condition(@Nullable WhereContext node) {
        return node == null ? null : built(node.expression());
    }
}
