package dev.pergola.storage.graph;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.value.Blob;
import java.util.Arrays;
import java.util.List;

/**
 * What a graph knows an import by.
 *
 * @param whole stands for all of its input, and for how that was read
 * @param parts those of the input that must not come twice, even within another import
 */
public record ImportDigest(Blob whole, List<Blob> parts) {
    public static boolean hasPart(KeyView view, Blob part) {
        return view.find(ImportKeys.part(part)) != null;
    }

    /** In the order of their keys, which follow that of the import's record. */
    public void writeParts(KeyBatch batch) {
        parts.stream()
                .distinct()
                .map(ImportKeys::part)
                .sorted(Arrays::compareUnsigned)
                .forEach(key -> batch.put(key, new byte[0]));
    }
}
