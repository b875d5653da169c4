package dev.pergola.query.algorithm.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The edges that an algorithm reads. Lists of one orientation share what they have in common.
 *
 * @param withNeighbours false if the number of each vertex's edges is enough
 * @param weight the property that is collected with the neighbours, if any
 */
public record EdgeList(
        Orientation orientation,
        boolean withNeighbours,
        @Nullable String weight) {
    public static EdgeList of(Orientation orientation) {
        return new EdgeList(orientation, true, null);
    }

    String offsetsName() {
        return prefix() + "offsets";
    }

    String neighboursName() {
        return prefix() + "neighbours";
    }

    String weightsName() {
        return prefix() + "weights-"
                + UUID.nameUUIDFromBytes(String.valueOf(weight).getBytes(UTF_8));
    }

    private String prefix() {
        return orientation.name().toLowerCase(Locale.ROOT) + "-";
    }
}
