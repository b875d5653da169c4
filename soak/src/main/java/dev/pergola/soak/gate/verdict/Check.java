package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.gate.raw.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One requirement, and what the run showed of it.
 *
 * @param subject a journey, a query, or empty for the whole run
 * @param met whether the figures were within the limit, even where they prove nothing; null if there are none
 * @param reasons why it is {@code NOT_RUN}
 */
public record Check(
        Gate gate,
        String subject,
        String name,
        Outcome outcome,
        @Nullable Boolean met,
        String detail,
        List<String> reasons) {
    public enum Gate {
        CORRECTNESS_RECOVERY,
        PERFORMANCE_CAPACITY,
        /** Whether the run stands for a commit. */
        EVIDENCE
    }

    /** A requirement that is yet to be judged. */
    record Claim(Gate gate, String subject, String name) {
        /** For what is a fault at any size and on any machine. */
        Check holds(boolean met, String detail) {
            return new Check(gate, subject, name, met ? Outcome.PASS : Outcome.FAIL, met, detail, List.of());
        }

        /** For what counts, either way, only in a run that has none of these shortfalls. */
        Check holdsUnless(List<String> shortfalls, boolean met, String detail) {
            return shortfalls.isEmpty()
                    ? holds(met, detail)
                    : new Check(gate, subject, name, Outcome.NOT_RUN, met, detail, shortfalls);
        }

        /** For what the run itself must be. */
        Check needs(List<String> shortfalls, String detail) {
            return shortfalls.isEmpty()
                    ? holds(true, detail)
                    : new Check(gate, subject, name, Outcome.NOT_RUN, null, detail, shortfalls);
        }

        Check notRun(String reason) {
            return needs(List.of(reason), "");
        }

        /** For a part of which there is nothing to judge. */
        Check absent(Part part, boolean planned) {
            return planned ? missing() : notRun("without the part " + part);
        }

        Check missing() {
            return holds(false, "It was planned, and its raw files are missing.");
        }
    }

    static Claim correctness(String subject, String name) {
        return new Claim(Gate.CORRECTNESS_RECOVERY, subject, name);
    }

    static Claim capacity(String subject, String name) {
        return new Claim(Gate.PERFORMANCE_CAPACITY, subject, name);
    }

    /** The subject and the name. */
    public String title() {
        return subject.isEmpty() ? name : subject + ": " + name;
    }
}
