package dev.pergola.storage.span;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The latest change of each key, in key order. An immutable treap: adding a change copies O(log n) nodes. */
public final class Delta {
    public static final Delta EMPTY = new Delta(null, 0, 0);

    private record Node(
            Change change,
            int priority,
            @Nullable Node left,
            @Nullable Node right) {}

    private final @Nullable Node root;
    private final int size;
    private final long weight;

    private Delta(@Nullable Node root, int size, long weight) {
        this.root = root;
        this.size = size;
        this.weight = weight;
    }

    public int size() {
        return size;
    }

    /** Roughly the bytes of heap that it holds. */
    public long weight() {
        return weight;
    }

    public Delta with(Change change) {
        Change replaced = find(change.key());
        Node grown = insert(root, change);
        return replaced == null
                ? new Delta(grown, size + 1, weight + change.weight())
                : new Delta(grown, size, weight + change.weight() - replaced.weight());
    }

    public @Nullable Change find(byte[] key) {
        Change change = atOrAfter(key);
        return change != null && Arrays.equals(change.key(), key) ? change : null;
    }

    public @Nullable Change atOrAfter(byte[] key) {
        return first(key, 0);
    }

    public @Nullable Change after(Change change) {
        return first(change.key(), 1);
    }

    List<Change> changes() {
        List<Change> changes = new ArrayList<>(size);
        collect(root, changes);
        return changes;
    }

    /** The first change whose key compares to the given one as at least {@code leastOrder}. */
    private @Nullable Change first(byte[] key, int leastOrder) {
        Change found = null;
        Node node = root;
        while (node != null) {
            if (Arrays.compareUnsigned(node.change.key(), key) >= leastOrder) {
                found = node.change;
                node = node.left;
            } else {
                node = node.right;
            }
        }
        return found;
    }

    private static Node insert(@Nullable Node node, Change change) {
        if (node == null) {
            return new Node(change, ThreadLocalRandom.current().nextInt(), null, null);
        }
        int order = Arrays.compareUnsigned(change.key(), node.change.key());
        if (order == 0) {
            return new Node(change, node.priority, node.left, node.right);
        } else if (order < 0) {
            Node left = insert(node.left, change);
            return left.priority > node.priority
                    ? relink(left, left.left, relink(node, left.right, node.right))
                    : relink(node, left, node.right);
        }
        Node right = insert(node.right, change);
        return right.priority > node.priority
                ? relink(right, relink(node, node.left, right.left), right.right)
                : relink(node, node.left, right);
    }

    private static Node relink(Node node, @Nullable Node left, @Nullable Node right) {
        return new Node(node.change, node.priority, left, right);
    }

    private static void collect(@Nullable Node node, List<Change> changes) {
        for (Node next = node; next != null; next = next.right) {
            collect(next.left, changes);
            changes.add(next.change);
        }
    }
}
