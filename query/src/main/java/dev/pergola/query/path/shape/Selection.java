package dev.pergola.query.path.shape;

/**
 * Which paths to keep for each pair of ends: the best {@code count}, or with {@code ties} all that have one of the best
 * {@code count} lengths or costs.
 */
public record Selection(int count, boolean ties, boolean weighted) {
    public boolean onePath() {
        return count == 1 && !ties;
    }

    @Override
    public String toString() {
        if (count > 1) {
            return "SHORTEST " + count + (ties ? " GROUPS" : "");
        }
        return (ties ? "ALL " : "ANY ") + (weighted ? "CHEAPEST" : "SHORTEST");
    }
}
