package dev.pergola.query.load;

import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.Trial.Example;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries on each of a column's cells every type that the column may have. */
final class ColumnSurvey {
    /** One type, or two rivals that differ only in a decimal mark or an order of dates. The usual spelling is first. */
    static final class Contest {
        final Trial first;
        final @Nullable Trial second;

        /** The first cell that both rivals can read, as different values. */
        @Nullable
        Example disputed;

        Contest(CellType first, @Nullable CellType second) {
            this.first = new Trial(first);
            this.second = second == null ? null : new Trial(second);
        }

        /** The rival that fits more cells. */
        Trial leader() {
            return second != null && second.fits > first.fits ? second : first;
        }

        private void see(Row row, int cell) {
            Object value = first.isOver() ? null : first.record(first.type.read(row, cell), row, cell);
            if (second != null && !second.isOver()) {
                Object rival = second.record(second.type.read(row, cell), row, cell);
                if (disputed == null && value != null && rival != null && !value.equals(rival)) {
                    disputed = Example.of(row, cell);
                }
            }
        }
    }

    final Column column;
    final List<Contest> contests = new ArrayList<>();

    @Nullable
    Example firstCell;

    /** Set if the format types the cells. */
    @Nullable
    KindTally kinds;

    /** What was chosen after the last cell. */
    CellType type = new CellType.Text();

    private ColumnSurvey(Column column) {
        this.column = column;
    }

    /** Notes only whether the column has a cell. */
    static ColumnSurvey ofPresence(Column column) {
        return new ColumnSurvey(column);
    }

    /** An ID is an integer or text: as floats, 1.1 and 1.10 would be one. */
    static ColumnSurvey ofIds(Column column) {
        ColumnSurvey survey = new ColumnSurvey(column);
        if (column.type() == null || column.type() == ValueKind.INTEGER) {
            survey.contests.add(new Contest(new CellType.Ids(column.type() != null), null));
        }
        return survey;
    }

    static ColumnSurvey ofValues(Column column, ImportRequest request) {
        ColumnSurvey survey = new ColumnSurvey(column);
        ValueKind type = column.type();
        if (type == null || type.rank() == ValueKind.INTEGER.rank()) {
            DecimalMark mark = request.decimalMark();
            ValueKind kind = Objects.requireNonNullElse(type, ValueKind.NULL);
            survey.addContest(
                    new CellType.Numbers(kind, Objects.requireNonNullElse(mark, DecimalMark.POINT), type != null),
                    mark == null ? new CellType.Numbers(kind, DecimalMark.COMMA, type != null) : null);
        }
        if (type == null || type == ValueKind.BOOLEAN) {
            survey.addContest(new CellType.Booleans(type != null), null);
        }
        if (type == null || type == ValueKind.DATETIME) {
            survey.addDates(request);
        } else if (type == ValueKind.BLOB) {
            survey.addContest(new CellType.Blobs(), null);
        } else if (type == ValueKind.MAP || type == ValueKind.LIST) {
            survey.addContest(new CellType.Json(JsonValueReader.TAGGED), null);
        }
        return survey;
    }

    /** JSON has no type for dates, so text is tried as that; and as numbers, to say so if it is. An export's is not. */
    static ColumnSurvey ofTypedValues(Column column, ImportRequest request, boolean exported) {
        ColumnSurvey survey = new ColumnSurvey(column);
        survey.kinds = new KindTally();
        if (!exported) {
            survey.addContest(new CellType.Numbers(ValueKind.NULL, DecimalMark.POINT, false), null);
            survey.addDates(request);
        }
        return survey;
    }

    /** An export declares its types, and has one spelling for each. */
    static ColumnSurvey ofExported(Column column) {
        ColumnSurvey survey = new ColumnSurvey(column.type() == null ? column.typed(ValueKind.TEXT) : column);
        ValueKind kind = Objects.requireNonNull(survey.column.type());
        survey.addContest(
                switch (kind) {
                    case INTEGER, FLOAT, DECIMAL -> new CellType.Numbers(kind, DecimalMark.POINT, true);
                    case BOOLEAN -> new CellType.Booleans(true);
                    case DATETIME -> new CellType.Dates(null, Map.of(), false);
                    case BLOB -> new CellType.Blobs();
                    case MAP -> new CellType.Json(JsonValueReader.EXACT);
                    default -> new CellType.Text();
                },
                null);
        return survey;
    }

    /** Whether the type is date-time, and every cell that was seen is at midnight. */
    boolean hasDatesOnly() {
        return firstCell != null
                && type instanceof CellType.Dates
                && contests.stream().noneMatch(contest -> contest.leader().sawTimeOfDay);
    }

    /** Whether the cells have a say in how the column is read. */
    boolean needsCells() {
        return column.type() == null || contests.stream().anyMatch(contest -> contest.second != null);
    }

    /** Whether no further cell can change what is known: no type but text is left. */
    boolean isClosed() {
        return !needsCells()
                || (column.type() == null
                        && kinds == null
                        && firstCell != null
                        && contests.stream()
                                .allMatch(contest ->
                                        contest.first.isOver() && (contest.second == null || contest.second.isOver())));
    }

    /** Whether it declares numbers, and further cells change nothing as long as they are {@linkplain #isPlain plain}. */
    boolean mayWait() {
        if (column.type() != ValueKind.INTEGER && column.type() != ValueKind.FLOAT) {
            return false;
        }
        Contest marks = contests.get(0);
        boolean undisputedIntegers = column.type() == ValueKind.INTEGER
                && marks.disputed == null
                && marks.first.fits == Objects.requireNonNull(marks.second).fits;
        return marks.first.firstUnusual == null && (undisputedIntegers || pointHasWon());
    }

    /** For a survey that {@link #mayWait}: whether the row's cell leaves it so. */
    boolean isPlain(Row row) {
        int cell = column.position();
        char mark = pointHasWon() ? '.' : '-';
        char[] chars = row.chars();
        for (int at = row.from(cell), until = row.until(cell); at < until; at++) {
            if ((chars[at] < '0' || chars[at] > '9') && chars[at] != '-' && chars[at] != mark) {
                return false;
            }
        }
        return true;
    }

    private boolean pointHasWon() {
        Contest marks = contests.get(0);
        return marks.second != null && marks.second.isOver() && marks.first.fits > marks.second.fits;
    }

    /** Those that the next cell is tried as. */
    List<CellType> typesOnTrial() {
        return contests.stream()
                .flatMap(contest -> Stream.of(contest.first, contest.second))
                .filter(trial -> trial != null && !trial.isOver())
                .map(trial -> trial.type)
                .toList();
    }

    void see(Row row) {
        int cell = column.position();
        if (row.isEmpty(cell)) {
            return;
        } else if (firstCell == null) {
            firstCell = Example.of(row, cell);
        }
        if (kinds != null) {
            kinds.see(row, cell);
        }
        for (int i = 0; i < contests.size(); i++) {
            contests.get(i).see(row, cell);
        }
    }

    /** The items of a list are not surveyed, so only the request can give their order. */
    private void addDates(ImportRequest request) {
        DateOrder order = request.dateOrder();
        boolean open = order == null && !column.list();
        boolean declared = column.type() != null;
        addContest(
                new CellType.Dates(open ? DateOrder.DMY : order, request.zones(), declared),
                open ? new CellType.Dates(DateOrder.MDY, request.zones(), declared) : null);
    }

    private void addContest(CellType first, @Nullable CellType second) {
        contests.add(column.list() ? new Contest(new CellType.Lists(first), null) : new Contest(first, second));
    }
}
