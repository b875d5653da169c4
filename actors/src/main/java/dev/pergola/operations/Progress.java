package dev.pergola.operations;

/** Hears how far an operation has come, on the thread that called it. */
public interface Progress {
    Progress NONE = (stage, fraction) -> {};

    /** The fraction of a stage whose size is not known. */
    double UNKNOWN = -1;

    /**
     * Tells of a step.
     *
     * @param stage a few words, such as "checking main"
     * @param fraction an estimate of how much of that stage is done, from 0 to 1
     */
    void advanced(String stage, double fraction);
}
