package dev.pergola.storage.model;

/** How many elements, or rows of tables, a statement or a transaction created, changed and deleted. */
public record ChangeCounts(
        long verticesCreated,
        long verticesChanged,
        long verticesDeleted,
        long edgesCreated,
        long edgesChanged,
        long edgesDeleted,
        long rowsInserted,
        long rowsUpdated,
        long rowsDeleted) {
    public static final ChangeCounts NONE = new ChangeCounts(0, 0, 0, 0, 0, 0);

    /** The counts of a statement on a graph. */
    public ChangeCounts(
            long verticesCreated,
            long verticesChanged,
            long verticesDeleted,
            long edgesCreated,
            long edgesChanged,
            long edgesDeleted) {
        this(verticesCreated, verticesChanged, verticesDeleted, edgesCreated, edgesChanged, edgesDeleted, 0, 0, 0);
    }

    public static ChangeCounts ofRows(long inserted, long updated, long deleted) {
        return new ChangeCounts(0, 0, 0, 0, 0, 0, inserted, updated, deleted);
    }

    /** The rows that were inserted, updated or deleted. Those that a foreign key's action changed do not count. */
    public long rows() {
        return rowsInserted + rowsUpdated + rowsDeleted;
    }

    public ChangeCounts plus(ChangeCounts other) {
        return new ChangeCounts(
                verticesCreated + other.verticesCreated,
                verticesChanged + other.verticesChanged,
                verticesDeleted + other.verticesDeleted,
                edgesCreated + other.edgesCreated,
                edgesChanged + other.edgesChanged,
                edgesDeleted + other.edgesDeleted,
                rowsInserted + other.rowsInserted,
                rowsUpdated + other.rowsUpdated,
                rowsDeleted + other.rowsDeleted);
    }
}
