package dev.pergola.storage.model;

/** How many elements a statement or a transaction created, changed and deleted. */
public record ChangeCounts(
        long verticesCreated,
        long verticesChanged,
        long verticesDeleted,
        long edgesCreated,
        long edgesChanged,
        long edgesDeleted) {
    public static final ChangeCounts NONE = new ChangeCounts(0, 0, 0, 0, 0, 0);

    public ChangeCounts plus(ChangeCounts other) {
        return new ChangeCounts(
                verticesCreated + other.verticesCreated,
                verticesChanged + other.verticesChanged,
                verticesDeleted + other.verticesDeleted,
                edgesCreated + other.edgesCreated,
                edgesChanged + other.edgesChanged,
                edgesDeleted + other.edgesDeleted);
    }
}
