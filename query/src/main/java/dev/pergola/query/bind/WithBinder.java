package dev.pergola.query.bind;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Recursion;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Select;
import dev.pergola.query.syntax.SelectBody;
import dev.pergola.query.syntax.Source;
import dev.pergola.storage.error.CodedException;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Binds the references to one query of {@code WITH}. */
final class WithBinder {
    private final Select.Common common;
    private final boolean mayRecurse;
    private final Binding binding;
    private final Columns around;
    private final Set<Source.Named> references = Collections.newSetFromMap(new IdentityHashMap<>());

    private WithBinder(Select.Common common, boolean mayRecurse, Binding binding, Columns around) {
        this.common = common;
        this.mayRecurse = mayRecurse;
        this.binding = binding;
        this.around = around;
    }

    /** The place after a query's {@code WITH}. */
    static Columns declare(Select select, Binding binding, Columns around) {
        Columns place = around;
        Set<String> names = new HashSet<>();
        for (Select.Common common : select.with()) {
            Name name = common.name();
            binding.countPart(name.at());
            if (!names.add(name.text())) {
                throw Refusals.meaningless(name.at(), "WITH names " + name.text() + " twice. Rename one.");
            }
            WithBinder binder = new WithBinder(common, select.recursive(), binding, place);
            place = place.with(place.queries().with(new NamedQueries.Entry(name.text(), binder::bind)));
        }
        return place;
    }

    private Relation bind(Source.Named reference) {
        Relation relation = mayRecurse ? recursive() : SelectBinder.relation(common.query(), binding, around);
        references.add(reference);
        if (references.size() > 1 && relation.region().varies()) {
            throw Refusals.meaningless(
                    reference.at(),
                    common.name().text() + " has random values, and each use of it would draw new ones. Use it once,"
                            + " or insert its rows into a table.");
        }
        return named(relation);
    }

    private Relation named(Relation relation) {
        return relation.named(
                common.name(), common.columns().stream().map(Name::text).toList());
    }

    private Relation recursive() {
        Select query = common.query();
        Columns place = whereItselfIs(around, reference -> {
            throw misplaced(reference.at());
        });
        if (query.body() instanceof SelectBody.Combined union
                && query.paging().equals(Clause.Paging.NONE)
                && last(union).operator() == Query.SetOperator.UNION
                && last(union).body() instanceof SelectBody.Block again) {
            Optional<Source.Named> itself =
                    again.from().stream().flatMap(this::keptReferences).findFirst();
            if (itself.isPresent()) {
                return SelectBinder.apart(binding, () -> recurse(union, itself.get(), declare(query, binding, place)));
            }
        }
        return SelectBinder.relation(query, binding, place);
    }

    /** The last {@code SELECT} is bound as steps that are given the rows of the round before. */
    @SuppressWarnings("ReferenceEquality") // An equal reference may stand elsewhere in the text.
    private ReturnBinder.Result recurse(SelectBody.Combined union, Source.Named itself, Columns place) {
        SelectBody.Operand last = last(union);
        List<SelectBody.Operand> earlier = union.rest().subList(0, union.rest().size() - 1);
        ReturnBinder.Result seed = SelectBinder.body(
                earlier.isEmpty() ? union.first() : new SelectBody.Combined(union.first(), earlier, union.at()),
                binding,
                place);
        List<Slot> slots = seed.names().stream().map(binding::slot).toList();
        ReturnBinder.Result rows = new ReturnBinder.Result(seed.names(), slots, seed.scope());
        Columns within = whereItselfIs(place, reference -> {
            if (reference != itself) {
                throw misplaced(reference.at());
            }
            return named(Relation.of(Region.overGivenRows(), rows));
        });
        Branch again = binding.branch(() -> CombinationBinder.byPosition(
                SelectBinder.body(last.body(), binding, within), seed, last.operator(), last.at()));
        if (!again.takesBatches() || !slots.containsAll(again.outer())) {
            throw Refusals.meaningless(
                    last.at(),
                    "The SELECT that repeats cannot group, number its rows, be DISTINCT or read a query around it."
                            + " Do that in the query that uses "
                            + common.name().text() + ".");
        }
        binding.steps.add(new Recursion(seed.slots(), slots, again, last.all(), binding.slot("row")));
        return rows;
    }

    private Columns whereItselfIs(Columns place, Function<Source.Named, Relation> meaning) {
        return place.with(
                place.queries().with(new NamedQueries.Entry(common.name().text(), meaning)));
    }

    /** The references to this query that are not in a subquery, nor on a side that an outer join fills with NULL. */
    private Stream<Source.Named> keptReferences(Source source) {
        if (source instanceof Source.Aliased aliased) {
            return keptReferences(aliased.source());
        } else if (source instanceof Source.Named named) {
            return Columns.called(
                    named.name(), List.of(named), any -> common.name().text())
                    .stream();
        } else if (source instanceof Source.Joined joined
                && joined.joins().stream()
                        .allMatch(
                                join -> join.kind() == Source.JoinKind.INNER || join.kind() == Source.JoinKind.LEFT)) {
            Stream<Source> inner = joined.joins().stream()
                    .filter(join -> join.kind() == Source.JoinKind.INNER)
                    .map(Source.Join::source);
            return Stream.concat(Stream.of(joined.first()), inner).flatMap(this::keptReferences);
        }
        return Stream.empty();
    }

    private static SelectBody.Operand last(SelectBody.Combined union) {
        return union.rest().get(union.rest().size() - 1);
    }

    private CodedException misplaced(Position at) {
        return Refusals.meaningless(
                at,
                common.name().text() + " may name itself once, in FROM of the SELECT after its last UNION: not in a"
                        + " subquery, on the optional side of a join, or before ORDER BY or LIMIT.");
    }
}
