package dev.pergola.query.load.table;

import java.time.Instant;

/** Spreadsheets keep a date-time as a number of days. It has no zone, and is taken for UTC. */
public final class DateSerials {
    private static final long DAYS_1900_TO_1970 = 25_569;
    private static final long DAYS_1904_TO_1970 = 24_107;
    /** Spreadsheets count a 29 February 1900, which never was. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final double MILLISECONDS_PER_DAY = 86_400_000;

    private DateSerials() {}

    /** To the millisecond, which is what a spreadsheet keeps. */
    public static Instant instant(double serial, boolean from1904) {
        long epoch = from1904 ? DAYS_1904_TO_1970 : DAYS_1900_TO_1970 - (serial > 0 && serial < FALSE_LEAP_DAY ? 1 : 0);
        return Instant.ofEpochMilli(milliseconds(serial - epoch));
    }

    static long milliseconds(double days) {
        return Math.round(days * MILLISECONDS_PER_DAY);
    }
}
