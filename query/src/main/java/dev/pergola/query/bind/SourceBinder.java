package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Source;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.value.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds what stands in {@code FROM}. */
final class SourceBinder {
    private final Binding binding;

    /** What every source sees: the queries around this one. */
    private final Columns around;

    SourceBinder(Binding binding, Columns around) {
        this.binding = binding;
        this.around = around;
    }

    /** The sources with commas between them, and the conditions of {@code WHERE}. */
    Relation bind(List<Source> from, @Nullable Expression where) {
        Relation all = Relation.unit();
        for (Source source : from) {
            all = all.beside(bind(source, around.over(all), null), source.at());
        }
        all.region().require(where, binding, Scope.over(around.over(all)));
        return all;
    }

    /** A lateral source also sees what is on its {@code left}. */
    private Relation bind(Source source, Columns left, @Nullable Name alias) {
        if (source instanceof Source.Aliased aliased) {
            return bind(aliased.source(), left, aliased.alias())
                    .named(
                            aliased.alias(),
                            aliased.columns().stream().map(Name::text).toList());
        } else if (source instanceof Source.Joined joined) {
            return joined(joined, left);
        }
        binding.countPart(source.at());
        if (source instanceof Source.Derived derived) {
            return SelectBinder.relation(derived.query(), binding, derived.lateral() ? left : around);
        } else if (source instanceof Source.GraphTable table) {
            return GraphSources.bind(table, binding, left);
        } else if (source instanceof Source.Call call) {
            Name name = call.call().procedure();
            return call.graph() == null && name.text().equalsIgnoreCase("generate_series")
                    ? series(call, alias == null ? name : alias, left)
                    : GraphSources.bind(call, binding, left).named(name, List.of());
        }
        return named((Source.Named) source, alias);
    }

    /** Its one column has its name. */
    private Relation series(Source.Call source, Name name, Columns left) {
        Position at = source.at();
        List<Expression> bounds =
                source.call().arguments().stream().map(Clause.Argument::value).toList();
        return SelectBinder.apart(binding, () -> {
                    Expr list = new ExpressionBinder(binding, Scope.over(left.over(Relation.unit())))
                            .bind(new Expression.Function("generate_series", false, bounds, at))
                            .expr();
                    Slot item = binding.slot(name.text());
                    binding.types.note(item, SqlTypes.ofKind(ValueKind.INTEGER));
                    binding.steps.add(new Step.Unwind(list, item, null, 0, at));
                    return new ReturnBinder.Result(List.of(name.text()), List.of(item), new Scope(null));
                })
                .named(name, List.of());
    }

    private Relation joined(Source.Joined joined, Columns left) {
        int partsBefore = binding.parts();
        Relation relation = bind(joined.first(), left, null);
        for (Source.Join join : joined.joins()) {
            boolean seesLeft = join.kind() == Source.JoinKind.INNER || join.kind() == Source.JoinKind.LEFT;
            Relation right = bind(join.source(), seesLeft ? left.over(relation) : left, null);
            // A full join reads both of its sides twice.
            for (int part = binding.parts(); join.kind() == Source.JoinKind.FULL && part > partsBefore; part--) {
                binding.countPart(join.at());
            }
            relation = new JoinBinder(join, relation, right, binding, around).bind();
        }
        return relation;
    }

    private Relation named(Source.Named source, @Nullable Name alias) {
        Name name = source.name();
        NamedQueries queries = around.queries();
        NamedQueries.Entry entry = queries.find(name);
        if (entry != null) {
            return entry.binder().apply(source);
        }
        Table table = queries.catalog().table(name.text(), name.quoted());
        if (table != null) {
            return table(table, alias == null ? table.name() : alias.text(), source.at());
        }
        Definition view = queries.catalog().view(name.text(), name.quoted());
        if (view == null) {
            throw queries.unknown(name);
        }

        Columns within = Columns.none(binding).with(queries.within(view, binding.catalog(), source.at()));
        return SelectBinder.relation(SelectBinder.parse(view.text()), binding, within)
                .named(new Name(view.name(), true, source.at()), view.columns());
    }

    private Relation table(Table table, String name, Position at) {
        Region region = new Region();
        Slot row = region.add(Region.Kind.TABLE, binding, () -> {
            Slot slot = binding.slot(name);
            binding.use(Binding.TABLES);
            binding.steps.add(new Step.Match(
                    List.of(slot), List.of(), List.of(new HasLabel(slot, table.label(), table.name())), at));
            return slot;
        });
        return Relation.ofTable(region, table, row);
    }
}
