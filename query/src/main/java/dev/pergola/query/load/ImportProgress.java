package dev.pergola.query.load;

/** Hears how far an import is. Calls come one at a time, from any thread, and must return quickly. */
@FunctionalInterface
public interface ImportProgress {
    ImportProgress NONE = (stage, fraction) -> {};

    /**
     * Hears of one step.
     *
     * @param stage a few words for a progress bar, such as {@code Reading edges}
     * @param fraction of the whole import, from 0 to 1; it never falls
     */
    void advanced(String stage, double fraction);
}
