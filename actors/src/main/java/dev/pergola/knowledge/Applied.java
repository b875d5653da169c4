package dev.pergola.knowledge;

import dev.pergola.storage.model.ChangeCounts;
import java.util.List;

/**
 * What a batch did.
 *
 * @param versions the version that each element is now at, in the batch's order
 * @param replayed whether this is the result of an earlier call with the same request ID
 */
public record Applied(List<Long> versions, ChangeCounts changes, long sequence, boolean replayed) {}
