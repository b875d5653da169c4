package dev.pergola.soak.figure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Figures as text, with three digits and a unit. */
public final class Amounts {
    public static final long NANOS_PER_MILLI = 1_000_000;

    private static final MathContext DIGITS = new MathContext(3);
    private static final String[] TIME_UNITS = {"ns", "µs", "ms", "s", "min", "h"};
    private static final long[] TIME_STEPS = {1000, 1000, 1000, 60, 60};
    private static final String[] BYTE_UNITS = {"B", "KiB", "MiB", "GiB"};
    private static final long[] BYTE_STEPS = {1024, 1024, 1024};

    private Amounts() {}

    public static String time(long nanos) {
        return scaled(nanos, TIME_UNITS, TIME_STEPS);
    }

    public static String bytes(long bytes) {
        return scaled(bytes, BYTE_UNITS, BYTE_STEPS);
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String scaled(long amount, String[] units, long[] steps) {
        int unit = 0;
        long size = 1;
        while (unit < steps.length && amount / size >= steps[unit]) {
            size *= steps[unit++];
        }
        BigDecimal number = BigDecimal.valueOf(amount).divide(BigDecimal.valueOf(size), DIGITS);
        return number.stripTrailingZeros().toPlainString() + " " + units[unit];
    }
}
