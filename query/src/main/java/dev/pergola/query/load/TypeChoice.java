package dev.pergola.query.load;

import dev.pergola.query.load.ColumnSurvey.Contest;
import dev.pergola.query.load.Trial.Example;
import dev.pergola.query.load.table.Table;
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
    private static final Pattern DATE_NAME =
            Pattern.compile("(?i)dat[eu]|day|time|born|birth|since|until|start|seen|due|(ed|[_ ]at|[_ ]on|end)$");
    private static final Pattern OTHER_NAME =
            Pattern.compile("(?i)id$|zip|post|code|count|num|price|cost|salary|income|amount|total");

    private static final Pattern MARKED_NUMBER =
            Pattern.compile("-?\\p{Sc}\\h?-?\\d[\\d.,]*+|-?\\d[\\d.,]*+(\\h?[\\p{Sc}%]|-)|\\(\\d[\\d.,]*+\\)");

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
        if (survey.kinds != null) {
            return ofTypedValues(survey, survey.kinds);
        }
        for (Contest contest : survey.contests) {
            if (contest.leader().fitsAll()) {
                Trial winner = winner(survey, contest);
                return winner.type instanceof CellType.Numbers numbers
                        ? narrowed(survey, contest, winner, numbers)
                        : winner.type;
            }
        }
        explainText(survey, survey.contests);
        return new CellType.Text();
    }

    /** Text becomes date-times if it all is, and integers among floats become floats. All else stays what it is. */
    private CellType ofTypedValues(ColumnSurvey survey, KindTally tally) {
        if (survey.contests.isEmpty() || survey.firstCell == null) {
            return tally.unchanged();
        }
        Trial numbers = survey.contests.get(0).first;
        Contest dates = survey.contests.get(1);
        if (tally.kinds().contains(ValueKind.TEXT) && dates.leader().fitsAll()) {
            return winner(survey, dates).type;
        } else if (tally.kinds().equals(EnumSet.of(ValueKind.INTEGER, ValueKind.FLOAT)) && numbers.firstWide == null) {
            return new CellType.Numbers(ValueKind.FLOAT, DecimalMark.POINT, false);
        } else if (tally.firstOdd().isPresent()) {
            Example odd = tally.firstOdd().get();
            ValueKind usual = tally.commonest();
            file.warn(
                    odd.line(),
                    cell(survey, odd) + " is not " + article(usual)
                            + ", as most values there are. Each keeps its own type.");
        } else if (tally.commonest() == ValueKind.TEXT && numbers.fitsAll()) {
            file.warn(
                    survey.firstCell.line(),
                    cell(survey, survey.firstCell) + " is a number written as text, as is the whole column,"
                            + " and stays text. For numbers, add --type " + name(survey)
                            + (numbers.sawFloat ? "=float." : "=int."));
        } else if (tally.commonest() == ValueKind.TEXT) {
            explainText(survey, List.of(dates));
        }
        if (tally.firstPadded != null) {
            file.warn(
                    tally.firstPadded.line(),
                    cell(survey, tally.firstPadded) + " has spaces around it, which are kept.");
        }
        return tally.unchanged();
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
        } else if (second.type instanceof CellType.Dates dates) {
            if (orders.size() == 1) {
                return orders.contains(DateOrder.DMY) ? contest.first : second;
            } else if (DateText.read(DateText.withCentury(disputed.text()), null, dates.zones()) == null) {
                refuse(survey, disputed, "has the day or the month first. Add --date-order dmy or --date-order mdy");
            }
        } else if (marks.size() == 1) {
            return marks.contains(DecimalMark.POINT) ? contest.first : second;
        } else if (delimiterSuggestsComma() || disputed.text().contains(",")) {
            refuse(survey, disputed, "has a fraction or thousands. Add --decimal point or --decimal comma");
        } else if (file.table().layout() == Table.Layout.DELIMITED
                && file.table().delimiter() != ',') {
            file.warn(
                    disputed.line(),
                    cell(survey, disputed)
                            + " is read as a fraction. If its point parts thousands, add --decimal comma.");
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
        if (survey.firstCell != null
                && file.table().layout().isSpreadsheet()
                && mayBeDateSerials(name(survey), winner)) {
            file.warn(
                    survey.firstCell.line(),
                    cell(survey, survey.firstCell) + " is read as a number. If the column holds a"
                            + " spreadsheet's serial numbers for dates, add --type " + name(survey) + "=date.");
        }
        return numbers.as(winner.sawFloat ? ValueKind.FLOAT : ValueKind.INTEGER);
    }

    /** From 1927 to 2064 under a name that speaks of time, and else from 1954 to 2050 unless the name speaks against it. */
    private static boolean mayBeDateSerials(String name, Trial numbers) {
        return DATE_NAME.matcher(name).find()
                ? numbers.least >= 10_000 && numbers.greatest < 60_000
                : numbers.least >= 20_000
                        && numbers.greatest < 55_000
                        && !OTHER_NAME.matcher(name).find();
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
            file.warn(
                    unusual.line(),
                    cell(survey, unusual) + " is read as " + Literals.show(winner.type.read(unusual.text()))
                            + ", and the rest of the column likewise. To keep the text, " + asText(survey));
        }
        return winner.type;
    }

    /** A few cells among many numbers or dates are likely mistakes. */
    private void explainText(ColumnSurvey survey, List<Contest> contests) {
        for (Contest contest : contests) {
            Trial leader = contest.leader();
            Example odd = leader.firstMiss;
            String zoneAdvice =
                    odd != null && leader.type instanceof CellType.Dates dates ? dates.zoneAdvice(odd.text()) : null;
            if (odd != null && zoneAdvice != null) {
                keptAsText(survey, odd, "is a date only with " + zoneAdvice);
                return;
            } else if (odd != null
                    && (leader.fits >= leader.misses
                            || (leader.type instanceof CellType.Dates && DateText.hasForm(odd.text())))) {
                String others = leader.misses == 1
                        ? ""
                        : " (nor are " + (leader.isOver() ? "at least " : "") + (leader.misses - 1) + " more)";
                keptAsText(survey, odd, "is not " + article(leader.type.kind()) + others);
                return;
            }
        }
        if (survey.firstCell != null && DateText.hasShortYear(survey.firstCell.text())) {
            keptAsText(
                    survey,
                    survey.firstCell,
                    "is a date only with a year of four digits, or with --type " + name(survey) + "=date");
        } else if (survey.firstCell != null
                && MARKED_NUMBER.matcher(survey.firstCell.text()).matches()) {
            keptAsText(survey, survey.firstCell, "is a number only without the marks around it");
        } else if (survey.firstCell != null
                && survey.firstCell.text().matches("[A-Z]{4,}")
                && new CellType.Booleans(true).read(survey.firstCell.text()) != null
                && new CellType.Booleans(false).read(survey.firstCell.text()) == null) {
            keptAsText(survey, survey.firstCell, "is true or false only with --type " + name(survey) + "=boolean");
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
        return "add --type " + name(survey) + "=string.";
    }

    private static String cell(ColumnSurvey survey, Example example) {
        return example.shown() + " in the column " + name(survey);
    }

    private static String name(ColumnSurvey survey) {
        return !survey.column.name().isEmpty()
                ? survey.column.name()
                : survey.column.answersTo(ElementTable.ID_PROPERTY)
                        ? ElementTable.ID_PROPERTY
                        : Integer.toString(survey.column.position() + 1);
    }

    private static String article(ValueKind kind) {
        return switch (kind) {
            case INTEGER -> "an integer";
            case BOOLEAN -> "true or false";
            case DATETIME, DATE -> "a date";
            case TEXT -> "text";
            case MAP -> "a list or an object";
            case BLOB -> "a blob";
            default -> "a number";
        };
    }
}
