package dev.pergola.knowledge;

import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;

/**
 * A path through a claim to its evidence. It ends at a source, or at a chunk that has none.
 *
 * @param supports false if the evidence contradicts the claim
 * @param confidence the lowest on the path
 */
public record Chain(GraphPath path, Vertex claim, boolean supports, double confidence) {
    public Vertex end() {
        return path.vertices().get(path.vertices().size() - 1);
    }
}
