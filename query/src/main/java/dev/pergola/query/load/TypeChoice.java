package dev.pergola.query.load;

import dev.pergola.query.load.ColumnSurvey.Contest;
import dev.pergola.query.load.Trial.Example;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Gives each column of one file the narrowest type that loses nothing. Where two spellings fit a column and disagree, the
 * file's other columns decide; if they do not, that is an error.
 */
final class TypeChoice {
    static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

    private final InputFile file;
    private final Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);

    TypeChoice(InputFile file, List<ColumnSurvey> surveys) {
        this.file = file;
        for (ColumnSurvey survey : surveys) {
            survey.contests.forEach(this::learnFrom);
        }
    }

    CellType typeOf(ColumnSurvey survey) {
        if (survey.column.type() != null) {
            return survey.contests.isEmpty()
                    ? survey.column.list() ? new CellType.Lists(new CellType.Text()) : new CellType.Text()
                    : reported(survey, winner(survey, survey.contests.get(0)));
        }
        for (Contest contest : survey.contests) {
            if (contest.leader().fitsAll()) {
                Trial winner = winner(survey, contest);
                return winner.type instanceof CellType.Numbers numbers
                        ? narrowed(survey, contest, winner, numbers)
                        : winner.type;
            }
        }
        explainText(survey);
        return new CellType.Text();
    }

    private void learnFrom(Contest contest) {
        if (contest.second == null || contest.first.fitsAll() == contest.second.fitsAll()) {
            return;
        }
        Trial only = contest.leader();
        if (only.type instanceof CellType.Dates dates && dates.order() != null) {
            orders.add(dates.order());
        } else if (only.type instanceof CellType.Numbers numbers
                && (numbers.mark() == DecimalMark.POINT || only.sawFloat || delimiterSuggestsComma())) {
            marks.add(numbers.mark());
        }
    }

    private Trial winner(ColumnSurvey survey, Contest contest) {
        Example disputed = contest.disputed;
        Trial second = contest.second;
        if (disputed == null || second == null || second.fits != contest.first.fits) {
            return contest.leader();
        } else if (second.type instanceof CellType.Dates) {
            if (orders.size() == 1) {
                return orders.contains(DateOrder.DMY) ? contest.first : second;
            } else if (DateText.read(disputed.text(), null) == null) {
                refuse(survey, disputed, "has the day or the month first. Add --date-order dmy or --date-order mdy");
            }
        } else if (marks.size() == 1) {
            return marks.contains(DecimalMark.POINT) ? contest.first : second;
        } else if (delimiterSuggestsComma() || disputed.text().contains(",")) {
            refuse(survey, disputed, "has a fraction or thousands. Add --decimal point or --decimal comma");
        }
        return contest.first;
    }

    private CellType narrowed(ColumnSurvey survey, Contest contest, Trial winner, CellType.Numbers numbers) {
        if (!winner.sawFiniteNumber) {
            return new CellType.Text();
        } else if (winner.sawFloat && winner.firstWide != null) {
            return keptAsText(survey, winner.firstWide, "has more digits than a float holds");
        } else if (winner.equals(contest.second) && winner.firstUnusual != null && !commaIsPlausible()) {
            return keptAsText(survey, winner.firstUnusual, "is a number only with --decimal comma");
        }
        reported(survey, winner);
        return numbers.as(winner.sawFloat ? ValueKind.FLOAT : ValueKind.INTEGER);
    }

    /** Between commas, beside numbers with points, {@code "1,2"} is likelier a pair than a fraction. */
    private boolean commaIsPlausible() {
        return marks.contains(DecimalMark.COMMA)
                && (!marks.contains(DecimalMark.POINT) || file.table().delimiter() != ',');
    }

    private boolean delimiterSuggestsComma() {
        return file.table().delimiter() == ';';
    }

    /** Shows how the first number with groups or a decimal comma was read. */
    private CellType reported(ColumnSurvey survey, Trial winner) {
        Example unusual = winner.firstUnusual;
        if (unusual != null) {
            char[] text = unusual.text().toCharArray();
            file.warn(
                    unusual.line(),
                    cell(survey, unusual) + " is read as " + Literals.show(winner.type.read(text, 0, text.length))
                            + ", and the rest of the column likewise. To keep the text, " + asText(survey));
        }
        return winner.type;
    }

    /** A few cells among many numbers or dates are likely mistakes. */
    private void explainText(ColumnSurvey survey) {
        for (Contest contest : survey.contests) {
            Trial leader = contest.leader();
            Example odd = leader.firstMiss;
            if (odd == null || leader.isOver() || leader.fits < leader.misses) {
                continue;
            } else if (leader.type instanceof CellType.Ids
                    && leader.misses == 1
                    && TOTAL.matcher(odd.text()).matches()) {
                file.error(odd.line(), cell(survey, odd) + " looks like a row of totals. Remove that row.");
            } else {
                String others = leader.misses == 1 ? "" : " (nor are " + (leader.misses - 1) + " more)";
                keptAsText(survey, odd, "is not " + article(leader.type.kind()) + others);
            }
            return;
        }
        if (survey.firstCell != null && DateText.hasShortYear(survey.firstCell.text())) {
            keptAsText(survey, survey.firstCell, "is a date only with a year of four digits");
        }
    }

    private CellType keptAsText(ColumnSurvey survey, Example example, String reason) {
        file.warn(example.line(), cell(survey, example) + " " + reason + ", so the whole column is text.");
        return new CellType.Text();
    }

    private void refuse(ColumnSurvey survey, Example example, String question) {
        file.error(
                example.line(),
                "nothing in the file tells whether " + cell(survey, example) + " " + question + ". To keep the text, "
                        + asText(survey));
    }

    private static String asText(ColumnSurvey survey) {
        return "write " + name(survey) + ":string in the header.";
    }

    private static String cell(ColumnSurvey survey, Example example) {
        return example.shown() + " in the column " + name(survey);
    }

    private static String name(ColumnSurvey survey) {
        return survey.column.name().isEmpty() ? Integer.toString(survey.column.position() + 1) : survey.column.name();
    }

    private static String article(ValueKind kind) {
        return switch (kind) {
            case INTEGER -> "an integer";
            case BOOLEAN -> "true or false";
            case DATETIME -> "a date";
            default -> "a number";
        };
    }
}
