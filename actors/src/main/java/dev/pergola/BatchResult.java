package dev.pergola;

import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Ref;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a batch did. Ask about a write with the reference that the batch returned for it.
 *
 * @param ids the ID of each write's element
 * @param versions the version that each write left its element at; 0 if it deleted it
 * @param elements each write's element, if the batch {@linkplain Batch#returningElements returns them} and was not
 *     replayed; else none
 */
public record BatchResult(List<Long> ids, List<Long> versions, List<@Nullable Object> elements, Summary summary) {
    public long id(Ref write) {
        return ids.get(positionOf(write));
    }

    public long version(Ref write) {
        return versions.get(positionOf(write));
    }

    public Vertex vertex(Ref write) {
        return element(write, Vertex.class);
    }

    public Edge edge(Ref write) {
        return element(write, Edge.class);
    }

    public ChangeCounts changes() {
        return summary.changes();
    }

    /** Whether this is the result of an earlier call with the same request ID. */
    public boolean replayed() {
        return summary.replayed();
    }

    private <T> T element(Ref write, Class<T> type) {
        int position = positionOf(write);
        if (elements.isEmpty()) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The result holds no elements: the batch was replayed, or did not ask for them with"
                            + " returningElements(). Read the element by its ID.");
        }
        Object element = elements.get(position);
        if (!type.isInstance(element)) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT, "Write " + (position + 1) + " left no " + type.getSimpleName() + ".");
        }
        return Objects.requireNonNull(type.cast(element));
    }

    private int positionOf(Ref write) {
        if (write instanceof Ref.Earlier earlier && earlier.position() < ids.size()) {
            return earlier.position();
        }
        throw new PergolaException(ErrorCode.INVALID_ARGUMENT, "The reference is to no write of this batch.");
    }
}
