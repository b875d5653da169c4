package dev.pergola.actors;

import dev.pergola.query.budget.Counters;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.RequestMarker;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.StorableValues;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A caller's name for a transaction, with a digest of what it asks for. */
record RequestId(String name, Blob digest) {
    /** The content is a list of anything that may be a parameter. The order of a map's entries is no part of it. */
    static RequestId of(String name, Iterable<?> content) {
        MessageDigest digest = sha256();
        ByteWriter bytes = new ByteWriter(256);
        for (Object item : content) {
            write(bytes.reset(), item);
            digest.update(bytes.array(), 0, bytes.length());
        }
        return new RequestId(name, new Blob(digest.digest()));
    }

    /** What the request did when it was committed, or null. Throws {@code request_conflict} if that was another. */
    @Nullable
    Outcome findIn(Transaction transaction) {
        RequestMarker marker = transaction.findRequest(name);
        if (marker == null) {
            return null;
        } else if (!marker.digest().equals(digest)) {
            throw new CodedException(
                    ErrorCode.REQUEST_CONFLICT,
                    "The request ID " + Literals.show(name) + " belongs to a committed request with other content."
                            + " Nothing was changed. Give each request an ID of its own.");
        }
        List<Long> kept =
                ((List<?>) marker.outcome()).stream().map(Long.class::cast).toList();
        Iterator<Long> counts = kept.iterator();
        ChangeCounts changes = new ChangeCounts(
                counts.next(),
                counts.next(),
                counts.next(),
                counts.next(),
                counts.next(),
                counts.next(),
                counts.next(),
                counts.next(),
                counts.next());
        List<Long> written = kept.subList(numbersOf(changes).size(), kept.size());
        return new Outcome(changes, List.of(), Counters.NONE, marker.sequence(), true, written);
    }

    /** Has the total counts, and a batch's IDs and versions, committed with the changes. */
    void markIn(Transaction transaction, List<Output> outputs) {
        ChangeCounts changes = outputs.stream().map(Output::changes).reduce(ChangeCounts.NONE, ChangeCounts::plus);
        List<Long> kept = new ArrayList<>(numbersOf(changes));
        outputs.forEach(
                output -> kept.addAll(Objects.requireNonNull(output.outcome()).written()));
        transaction.markRequest(name, digest, kept);
    }

    private static List<Long> numbersOf(ChangeCounts changes) {
        return List.of(
                changes.verticesCreated(),
                changes.verticesChanged(),
                changes.verticesDeleted(),
                changes.edgesCreated(),
                changes.edgesChanged(),
                changes.edgesDeleted(),
                changes.rowsInserted(),
                changes.rowsUpdated(),
                changes.rowsDeleted());
    }

    /** The entries of an outermost map are written one by one, so that each may be nested as deeply as any value. */
    private static void write(ByteWriter bytes, @Nullable Object item) {
        if (item instanceof Map<?, ?> map) {
            bytes.putByte(1).putNumber(map.size());
            new TreeMap<Object, @Nullable Object>(map).forEach((key, value) -> {
                bytes.putText(key.toString());
                ValueCodec.write(bytes, sorted(StorableValues.normalize(value)));
            });
        } else {
            ValueCodec.write(bytes.putByte(0), sorted(StorableValues.normalize(item)));
        }
    }

    private static @Nullable Object sorted(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> entries = new TreeMap<>();
            map.forEach((key, item) -> entries.put(key, sorted(item)));
            return entries;
        }
        return value instanceof List<?> list
                ? list.stream().map(RequestId::sorted).toList()
                : value;
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
