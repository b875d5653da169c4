package dev.pergola.knowledge;

import org.jspecify.annotations.Nullable;

/** Where one version of a document is kept, outside the graph. */
public record Document(
        String container,
        String id,
        String version,
        @Nullable String chunk,
        @Nullable String hash) {
    public static Document of(String container, String id, String version) {
        return new Document(container, id, version, null, null);
    }

    /** A part of the document, such as {@code page 3}. It has no hash until it is given its own. */
    public Document withChunk(String part) {
        return new Document(container, id, version, part, null);
    }

    public Document withHash(String digest) {
        return new Document(container, id, version, chunk, digest);
    }
}
