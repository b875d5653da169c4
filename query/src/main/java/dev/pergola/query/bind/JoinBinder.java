package dev.pergola.query.bind;

import dev.pergola.query.expr.Coalesce;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Concat;
import dev.pergola.query.plan.OptionalMatch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one join. An outer join is the optional match of GQL, and a full join two of those, one after the other. */
final class JoinBinder {
    private final Source.Join join;
    private final Relation left;
    private final Relation right;
    private final Binding binding;
    private final Region condition = new Region();

    /** The columns of {@code USING} on each side. */
    private final List<SqlColumn> leftKeys = new ArrayList<>();

    private final List<SqlColumn> rightKeys = new ArrayList<>();

    /** What has become of the columns that may now be NULL. */
    private final Map<SqlColumn, SqlColumn> outcomes = new HashMap<>();

    private final Relation both;

    JoinBinder(Source.Join join, Relation left, Relation right, Binding binding, Columns around) {
        this.join = join;
        this.left = left;
        this.right = right;
        this.binding = binding;
        this.both = left.beside(right, join.source().at());
        condition.require(join.on(), binding, Scope.over(around.over(both)));
        (join.natural() ? sharedNames() : join.using()).forEach(this::requireEqual);
    }

    Relation bind() {
        Region region =
                switch (join.kind()) {
                    case INNER -> both.region().and(condition);
                    case LEFT -> extended(left.region(), right.region(), right.everyColumn(), outcomes);
                    case RIGHT -> extended(right.region(), left.region(), left.everyColumn(), outcomes);
                    case FULL -> full();
                };
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 0; i < leftKeys.size(); i++) {
            columns.add(merged(outcome(leftKeys.get(i)), outcome(rightKeys.get(i))));
        }
        Stream.concat(
                        left.columns().stream().filter(column -> !leftKeys.contains(column)),
                        right.columns().stream().filter(column -> !rightKeys.contains(column)))
                .forEach(column -> columns.add(outcome(column)));
        return new Relation(region, both.rangesWith(outcomes), region.offer(columns, binding));
    }

    private List<Name> sharedNames() {
        return left.columns().stream()
                .map(column -> new Name(column.name(), false, join.at()))
                .filter(name -> Columns.one(name, right.columns()) != null)
                .toList();
    }

    private void requireEqual(Name name) {
        SqlColumn first = key(name, left, "left");
        SqlColumn second = key(name, right, "right");
        if (leftKeys.contains(first)) {
            throw Refusals.meaningless(name.at(), "USING names " + name.text() + " twice. Keep one.");
        }
        leftKeys.add(first);
        rightKeys.add(second);
        condition.require(
                binding,
                () -> List.of(Comparisons.bind(
                        first.read(binding), Expression.Relation.EQUAL, second.read(binding), name.at(), binding)));
    }

    private static SqlColumn key(Name name, Relation side, String which) {
        SqlColumn column = Columns.one(name, side.columns());
        if (column == null) {
            throw Columns.missing(
                    "The " + which + " side of the join has no column " + name.text() + ".", name, side.columns());
        }
        return column;
    }

    private SqlColumn outcome(SqlColumn column) {
        return outcomes.getOrDefault(column, column);
    }

    private SqlColumn merged(SqlColumn first, SqlColumn second) {
        if (join.kind() != Source.JoinKind.FULL) {
            return join.kind() == Source.JoinKind.RIGHT ? second : first;
        }
        Expr either = new Coalesce(new Coercions(binding.types, true)
                .alike(List.of(first.read(binding).expr(), second.read(binding).expr()), join.at()));
        return SqlColumn.plain(first.name(), binding.graph(), Typed.of(either, null));
    }

    /** Each kept row with its matches, or with NULL. A column that would not be NULL then is computed in the match. */
    private Region extended(Region kept, Region optional, List<SqlColumn> columns, Map<SqlColumn, SqlColumn> into) {
        Region matches = Region.overGivenRows().and(optional).and(condition);
        BitSet own = optional.slots();
        List<SqlColumn> computed = columns.stream()
                .filter(column -> !isNullWithout(own, column.value().expr()))
                .toList();
        Region extension = new Region();
        into.putAll(extension.add(Region.Kind.EXTENSION, binding, own, () -> {
            int first = binding.nextSlot();
            List<Step> steps = new ArrayList<>();
            Map<SqlColumn, SqlColumn> slots = binding.apart(steps, () -> {
                RegionOrder.emit(matches, binding);
                return Region.compute(computed, binding);
            });
            Branch branch = Branch.of(steps, List.of(), slot -> slot >= first || own.get(slot));
            binding.steps.add(new OptionalMatch(branch, binding.slot("row")));
            return slots;
        }));
        return kept.and(extension);
    }

    private static boolean isNullWithout(BitSet own, Expr value) {
        Expr owner = value instanceof ElementProperty property ? property.owner() : value;
        return owner instanceof Slot slot && own.get(slot.source());
    }

    /** The left join, and then the rows on the right that match none on the left. */
    private Region full() {
        List<SqlColumn> lefts = left.everyColumn();
        List<SqlColumn> rights = right.everyColumn();
        List<SqlColumn> all = Stream.concat(lefts.stream(), rights.stream()).toList();
        BitSet own = both.region().slots();
        Region region = new Region();
        region.add(Region.Kind.QUERY, binding, own, () -> {
            int first = binding.nextSlot();
            Map<SqlColumn, SqlColumn> padded = new HashMap<>();
            Region matched = extended(left.region(), right.region(), rights, padded);
            Stream<SqlColumn> ofMatched =
                    Stream.concat(lefts.stream(), rights.stream().map(column -> padded.getOrDefault(column, column)));
            Stream<SqlColumn> ofUnmatched =
                    Stream.concat(lefts.stream().map(column -> constant(null)), rights.stream());
            IntPredicate isOwn = slot -> slot >= first || own.get(slot);
            List<Slot> slots = all.stream()
                    .map(column -> binding.types.like(binding.slot(column.name()), column.read(binding)))
                    .toList();
            binding.steps.add(new Concat(
                    List.of(side(matched, ofMatched.toList(), isOwn), side(unmatched(), ofUnmatched.toList(), isOwn)),
                    slots));
            for (int i = 0; i < all.size(); i++) {
                outcomes.put(all.get(i), SqlColumn.in(slots.get(i), all.get(i).name()));
            }
            return slots;
        });
        return region;
    }

    private Region unmatched() {
        SqlColumn mark = constant(true);
        Map<SqlColumn, SqlColumn> marks = new HashMap<>();
        Region region = extended(right.region(), left.region(), List.of(mark), marks);
        Expr found = Objects.requireNonNull(marks.get(mark)).value().expr();
        region.require(binding, () -> List.of(new IsNull(found)));
        return region;
    }

    private Branch side(Region region, List<SqlColumn> columns, IntPredicate isOwn) {
        List<Step> steps = new ArrayList<>();
        Map<SqlColumn, SqlColumn> computed = binding.apart(steps, () -> {
            RegionOrder.emit(region, binding);
            return Region.compute(columns, binding);
        });
        List<Slot> results = columns.stream()
                .map(column -> (Slot)
                        Objects.requireNonNull(computed.get(column)).value().expr())
                .toList();
        return Branch.of(steps, results, isOwn);
    }

    private static SqlColumn constant(@Nullable Boolean value) {
        return SqlColumn.plain("matched", Binding.TABLES, Typed.of(new Constant(value), null));
    }
}
