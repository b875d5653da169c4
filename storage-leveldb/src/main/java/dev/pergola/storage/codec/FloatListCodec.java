package dev.pergola.storage.codec;

import dev.pergola.storage.value.FloatList;

/**
 * A list of floats as a count, a form, and the items in that form. The form is the first that gives every item back
 * exactly: 32 bits, as a model computes them; a short decimal, as JSON carries them; or 64 bits.
 */
final class FloatListCodec {
    private static final int BITS_32 = 0;
    private static final int DECIMALS = 1;
    private static final int BITS_64 = 2;

    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final int SCALE_BITS = 4;

    /** With more digits, a decimal is no shorter than 64 bits. */
    private static final double MAX_DIGITS = 1e12;

    private static final long NO_DECIMAL = Long.MIN_VALUE;

    private FloatListCodec() {}

    static void write(ByteWriter out, FloatList list) {
        int size = list.size();
        long[] items = new long[size];
        int form = asBits32(list, items) ? BITS_32 : asDecimals(list, items) ? DECIMALS : BITS_64;
        out.putNumber(size).putByte(form);
        for (int i = 0; i < size; i++) {
            switch (form) {
                case BITS_32 -> out.putFixed(items[i], Float.BYTES);
                case DECIMALS -> out.putSigned(items[i]);
                default -> out.putFixed(Double.doubleToLongBits(list.at(i)), Double.BYTES);
            }
        }
    }

    static FloatList read(ByteReader in) {
        double[] items = new double[in.getCount()];
        int form = in.getByte();
        for (int i = 0; i < items.length; i++) {
            items[i] = switch (form) {
                case BITS_32 -> Float.intBitsToFloat((int) in.getFixed(Float.BYTES));
                case DECIMALS -> valueOf(in.getSigned());
                case BITS_64 -> Double.longBitsToDouble(in.getFixed(Double.BYTES));
                default -> throw ByteReader.damaged("a list of floats has the unknown form " + form);
            };
        }
        return new FloatList(items);
    }

    private static boolean asBits32(FloatList list, long[] into) {
        for (int i = 0; i < into.length; i++) {
            float narrow = (float) list.at(i);
            if (Double.compare(narrow, list.at(i)) != 0) {
                return false;
            }
            into[i] = Float.floatToIntBits(narrow);
        }
        return true;
    }

    private static boolean asDecimals(FloatList list, long[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = decimalOf(list.at(i));
            if (into[i] == NO_DECIMAL) {
                return false;
            }
        }
        return true;
    }

    /** The digits, and below them how many follow the point. Zero with one digit after the point is -0.0. */
    private static long decimalOf(double value) {
        for (int scale = 0; scale < POWERS_OF_TEN.length; scale++) {
            double digits = Math.rint(value * POWERS_OF_TEN[scale]);
            long decimal = (long) digits << SCALE_BITS | scale;
            if (Math.abs(digits) < MAX_DIGITS && Double.compare(valueOf(decimal), value) == 0) {
                return decimal;
            }
        }
        return NO_DECIMAL;
    }

    private static double valueOf(long decimal) {
        return decimal == 1 ? -0.0 : (double) (decimal >> SCALE_BITS) / POWERS_OF_TEN[(int) (decimal & 0xF)];
    }
}
