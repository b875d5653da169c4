package dev.pergola.storage.span;

import dev.pergola.storage.codec.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The latest change of each key, in key order. An immutable treap: adding a change copies O(log n) nodes. */
public final class Delta {
    public static final Delta EMPTY = new Delta(null, 0, 0);

    /** @param lead the start of the change's key, which settles most comparisons without leaving the node */
    private record Node(
            Change change,
            long lead,
            int priority,
            @Nullable Node left,
            @Nullable Node right) {
        /** Orders the node's key against another. */
        int compareTo(long otherLead, byte[] otherKey) {
            return lead != otherLead ? Long.compare(lead, otherLead) : Arrays.compareUnsigned(change.key(), otherKey);
        }
    }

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
        long lead = leadOf(change.key());
        Node next = first(lead, change.key(), 0);
        Change replaced = next != null && next.compareTo(lead, change.key()) == 0 ? next.change : null;
        Node grown = insert(root, lead, change);
        return replaced == null
                ? new Delta(grown, size + 1, weight + change.weight())
                : new Delta(grown, size, weight + change.weight() - replaced.weight());
    }

    public @Nullable Change find(byte[] key) {
        Change change = atOrAfter(key);
        return change != null && Arrays.equals(change.key(), key) ? change : null;
    }

    public @Nullable Change atOrAfter(byte[] key) {
        Node node = first(leadOf(key), key, 0);
        return node == null ? null : node.change;
    }

    public @Nullable Change after(Change change) {
        Node node = first(leadOf(change.key()), change.key(), 1);
        return node == null ? null : node.change;
    }

    /** The last change whose key is below the one given. */
    public @Nullable Change before(byte[] key) {
        long lead = leadOf(key);
        Change found = null;
        for (Node node = root; node != null; ) {
            boolean below = node.compareTo(lead, key) < 0;
            found = below ? node.change : found;
            node = below ? node.right : node.left;
        }
        return found;
    }

    public List<Change> changes() {
        List<Change> changes = new ArrayList<>(size);
        collect(root, changes);
        return changes;
    }

    /** The first node whose key compares to the given one as at least {@code leastOrder}. */
    private @Nullable Node first(long lead, byte[] key, int leastOrder) {
        Node found = null;
        Node node = root;
        while (node != null) {
            if (node.compareTo(lead, key) >= leastOrder) {
                found = node;
                node = node.left;
            } else {
                node = node.right;
            }
        }
        return found;
    }

    private static Node insert(@Nullable Node node, long lead, Change change) {
        if (node == null) {
            return new Node(change, lead, ThreadLocalRandom.current().nextInt(), null, null);
        }
        int order = node.compareTo(lead, change.key());
        if (order == 0) {
            return new Node(change, lead, node.priority, node.left, node.right);
        } else if (order > 0) {
            Node left = insert(node.left, lead, change);
            return left.priority > node.priority
                    ? relink(left, left.left, relink(node, left.right, node.right))
                    : relink(node, left, node.right);
        }
        Node right = insert(node.right, lead, change);
        return right.priority > node.priority
                ? relink(right, relink(node, node.left, right.left), right.right)
                : relink(node, node.left, right);
    }

    /** All keys of a delta are of one family, so the byte that says so is left out. */
    static long leadOf(byte[] key) {
        return Keys.word(key, 1, key.length);
    }

    private static Node relink(Node node, @Nullable Node left, @Nullable Node right) {
        return new Node(node.change, node.lead, node.priority, left, right);
    }

    private static void collect(@Nullable Node node, List<Change> changes) {
        for (Node next = node; next != null; next = next.right) {
            collect(next.left, changes);
            changes.add(next.change);
        }
    }
}
