package dev.pergola.query.load.table;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Puts a workbook's cells into rows. A number's format tells whether it is a date, a time or a code with leading zeros. */
final class SheetCells {
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]");
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final String RECALCULATE = "Open the workbook in a spreadsheet, and save it again.";
    private static final double EXACT_INTEGERS = 0x1p53;
    private static final double LAST_SERIAL = 2_958_466;

    private enum Meaning {
        NUMBER,
        DATE,
        TIME,
        PADDED
    }

    private final boolean from1904;
    private final Map<Integer, Meaning> meanings = new HashMap<>();

    SheetCells(boolean from1904) {
        this.from1904 = from1904;
    }

    void put(Cell cell, Row row) {
        int position = cell.getColumnIndex();
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            putNumber(cell, number, row);
        } else if (value instanceof Boolean) {
            row.putValue(position, value);
        } else if (value != null) {
            row.putText(position, unescaped(value.toString()), false);
        } else if (cell.getType() == CellType.FORMULA && cell.getRawValue() == null) {
            row.setFault("the formula in " + cell.getAddress() + " has no saved result. " + RECALCULATE);
        } else if (cell.getType() == CellType.FORMULA) {
            // The reader shows empty text and the blank that openpyxl leaves for a result alike.
            row.setDoubt("the formula in " + cell.getAddress()
                    + " has an empty result, as may later ones. A program that wrote" + " it may have left it out. "
                    + RECALCULATE);
        }
    }

    private void putNumber(Cell cell, BigDecimal number, Row row) {
        int position = cell.getColumnIndex();
        double real = number.doubleValue();
        Long whole = whole(number, real);
        Integer format = cell.getDataFormatId();
        Meaning meaning = format == null
                ? Meaning.NUMBER
                : meanings.computeIfAbsent(format, id -> meaning(id, cell.getDataFormatString()));
        if (meaning == Meaning.DATE && Math.abs(real) < LAST_SERIAL) {
            row.putValue(position, DateSerials.instant(real, from1904));
        } else if (meaning == Meaning.TIME && real >= 0 && real < LAST_SERIAL) {
            row.putValue(position, time(DateSerials.milliseconds(real)));
        } else if (meaning == Meaning.PADDED && whole != null && whole >= 0) {
            int width = cell.getDataFormatString().length();
            row.putText(position, String.format(Locale.ROOT, "%0" + width + "d", whole), false);
        } else {
            row.putValue(position, whole == null ? (Object) real : whole);
        }
    }

    private static @Nullable Long whole(BigDecimal number, double real) {
        if (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE) {
            return number.longValue();
        }
        return real == Math.rint(real) && Math.abs(real) < EXACT_INTEGERS ? Long.valueOf((long) real) : null;
    }

    /** The built-in formats of East Asian dates have numbers but no codes. */
    private static Meaning meaning(int id, @Nullable String format) {
        if (format == null) {
            return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Meaning.DATE : Meaning.NUMBER;
        } else if (format.matches("00+")) {
            return Meaning.PADDED;
        }
        String code = LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
        if (code.contains("y") || code.contains("d")) {
            return Meaning.DATE;
        }
        return code.contains("h") || code.contains("s")
                ? Meaning.TIME
                : code.contains("m") ? Meaning.DATE : Meaning.NUMBER;
    }

    private static String time(long milliseconds) {
        long seconds = milliseconds / 1000;
        return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60)
                + (milliseconds % 1000 == 0 ? "" : String.format(Locale.ROOT, ".%03d", milliseconds % 1000));
    }

    /** A workbook spells the characters that XML cannot hold as {@code _x000D_}. */
    private static String unescaped(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(match ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))))
                : text;
    }
}
