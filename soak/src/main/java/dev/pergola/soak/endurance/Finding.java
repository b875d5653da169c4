package dev.pergola.soak.endurance;

/** One question about a soak, and its answer. */
public record Finding(Concern concern, String name, Outcome outcome, String detail) {
    public enum Concern {
        CORRECTNESS,
        CAPACITY,
        /** It depends on how fast the machine is. */
        SPEED
    }

    public enum Outcome {
        PASS,
        FAIL,
        NOT_RUN
    }

    static Finding of(Concern concern, String name, boolean holds, String detail) {
        return new Finding(concern, name, holds ? Outcome.PASS : Outcome.FAIL, detail);
    }
}
