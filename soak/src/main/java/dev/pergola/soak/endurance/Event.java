package dev.pergola.soak.endurance;

/** Something that happened in a soak, at a second from the start of the run. */
public record Event(int life, double second, Kind kind, double tookMs, String detail) {
    public enum Kind {
        CHECKPOINT,
        KILL,
        /** A reader's invariant did not hold. */
        WRONG_READ,
        /** A call failed, or the child ended by itself. */
        FAILURE
    }
}
