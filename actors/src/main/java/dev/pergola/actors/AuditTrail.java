package dev.pergola.actors;

import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;

/**
 * The steps of maintenance, in the system keyspace. {@code A} and a number holds an entry, {@code B} the last number,
 * and {@code O} and a request's ID a copy of its latest entry while it is open. Entries are never changed.
 */
record AuditTrail(Keyspace system) {
    private static final byte ENTRIES = 'A';
    private static final byte LAST = 'B';
    private static final byte OPEN = 'O';
    private static final int LAYOUT = 1;

    /** Stores the step that is made of the next number. Callers take turns. */
    MaintenanceStep append(LongFunction<MaintenanceStep> numbered) {
        MaintenanceStep step;
        try (KeyView view = system.view()) {
            KeyValue last = view.find(new byte[] {LAST});
            step = numbered.apply(last == null ? 1 : new ByteReader(last.value()).getNumber() + 1);
        }
        KeyBatch batch = new KeyBatch();
        batch.put(new byte[] {LAST}, new ByteWriter(16).putNumber(step.number()).toBytes());
        batch.put(key(ENTRIES, step.number()), encode(step));
        if (step.state().isOpen()) {
            batch.put(key(OPEN, step.request()), encode(step));
        } else {
            batch.delete(key(OPEN, step.request()));
        }
        system.write(batch);
        return step;
    }

    List<MaintenanceStep> open() {
        return read(key(OPEN, 0), key(OPEN, Long.MAX_VALUE));
    }

    List<MaintenanceStep> after(long number, int most) {
        long from = Math.min(Math.max(number, 0), Long.MAX_VALUE - most - 1) + 1;
        return read(key(ENTRIES, from), key(ENTRIES, from + most));
    }

    private List<MaintenanceStep> read(byte[] from, byte[] until) {
        List<MaintenanceStep> steps = new ArrayList<>();
        try (KeyView view = system.view()) {
            view.scan(from, until).forEach(entry -> steps.add(decode(entry.value())));
        }
        return steps;
    }

    private static byte[] key(byte family, long number) {
        return new ByteWriter(16).putByte(family).putNumber(number).toBytes();
    }

    private static byte[] encode(MaintenanceStep step) {
        return new ByteWriter(128)
                .putByte(LAYOUT)
                .putNumber(step.number())
                .putText(step.time().toString())
                .putNumber(step.request())
                .putText(step.action().name())
                .putText(Objects.requireNonNullElse(step.graph(), ""))
                .putText(step.state().name())
                .putText(step.actor())
                .putText(step.note())
                .toBytes();
    }

    private static MaintenanceStep decode(byte[] value) {
        ByteReader in = new ByteReader(value).expectVersion(LAYOUT, "an entry of the audit trail");
        long number = in.getNumber();
        Instant time = Instant.parse(in.getText());
        long request = in.getNumber();
        Action action = Action.valueOf(in.getText());
        String graph = in.getText();
        return new MaintenanceStep(
                number,
                time,
                request,
                action,
                graph.isEmpty() ? null : graph,
                State.valueOf(in.getText()),
                in.getText(),
                in.getText());
    }
}
