package dev.pergola.soak.journey.evidence;

import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Relation;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the evidence graph. Days count from 1970.
 *
 * @param percent its confidence
 * @param untilDay the first day on which it no longer holds, or {@link #OPEN}
 * @param run the extraction that it came from
 */
record Belief(long id, int source, Kind kind, int target, int percent, int fromDay, int untilDay, int run)
        implements Relation {
    static final int OPEN = Integer.MAX_VALUE;

    enum Kind {
        ASSERTS,
        SUPPORTED_BY,
        CONTRADICTS,
        ALIAS_OF
    }

    static String moment(int day) {
        return LocalDate.ofEpochDay(day) + "T00:00:00Z";
    }

    double confidence() {
        return percent / 100.0;
    }

    @Nullable
    String validTo() {
        return untilDay == OPEN ? null : moment(untilDay);
    }

    String provenance() {
        return "extraction/" + run;
    }

    @Override
    public String label() {
        return kind.name();
    }

    @Override
    public Map<String, Object> properties() {
        return Fields.of(
                "id", id,
                "confidence", confidence(),
                "validFrom", moment(fromDay),
                "validTo", validTo(),
                "provenance", provenance());
    }
}
