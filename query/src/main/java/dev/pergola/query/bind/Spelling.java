package dev.pergola.query.bind;

import java.util.Collection;
import java.util.Locale;

/** Finds the name that a user is most likely to have meant. */
public final class Spelling {
    /** Only so much of each name is compared, which bounds the work for the largest schema. */
    private static final int COMPARED_LENGTH = 32;

    private Spelling() {}

    /** The warning for a label or property that is none of the graph's names. */
    public static String neverHad(String what, String name, String effect, Collection<String> names) {
        return "The graph has never had the " + what + " " + name + ", so " + effect + "."
                + suggestion(name, names, Integer.MAX_VALUE);
    }

    /** A sentence, with a space before it, that suggests the nearest of the names; or nothing if half of it would have to change. */
    public static String nearest(String name, Collection<String> names) {
        return suggestion(name, names, (comparable(name).length() + 1) / 2);
    }

    private static String suggestion(String name, Collection<String> names, int mostEdits) {
        String wanted = comparable(name);
        String best = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : names) {
            int distance = candidate == null ? least : distance(wanted, comparable(candidate));
            if (distance < least) {
                least = distance;
                best = candidate;
            }
        }
        if (best == null || least > mostEdits) {
            return "";
        }
        String spelled = best.codePoints().allMatch(Character::isUnicodeIdentifierPart)
                ? best
                : "`" + best.replace("`", "``") + "`";
        return least <= Math.max(1, wanted.length() / 3)
                ? " Did you mean " + spelled + "?"
                : " The nearest is " + spelled + ".";
    }

    /** Whether a few slips of the keyboard, short of replacing all of it, turn one of the names into this one. */
    static boolean isNearMiss(String name, Collection<String> names) {
        String wanted = comparable(name);
        int slips = Math.min(wanted.length() - 1, Math.max(1, wanted.length() / 3));
        return names.stream().anyMatch(candidate -> distance(wanted, comparable(candidate)) <= slips);
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
    }

    /** The number of letters to insert, delete, replace or swap with a neighbour. */
    private static int distance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replaced = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replaced, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], 1 + edits[i - 2][j - 2]);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
