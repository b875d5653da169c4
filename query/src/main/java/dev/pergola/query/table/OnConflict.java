package dev.pergola.query.table;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.IndexDefinition;
import java.util.List;

/**
 * What {@code INSERT} does with a row whose key in one of some unique indexes is taken.
 *
 * @param values the new value of each column of the row that has the key; none to leave it alone
 * @param condition whether to change that row
 * @param existing where the values and the condition read each column of that row
 * @param excluded where they read each column of the row that was to be inserted
 */
public record OnConflict(
        List<IndexDefinition> indexes, List<Expr> values, Expr condition, List<Slot> existing, List<Slot> excluded) {}
