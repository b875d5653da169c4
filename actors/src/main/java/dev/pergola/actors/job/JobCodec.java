package dev.pergola.actors.job;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pergola.actors.job.RepairEvent.Abandoned;
import dev.pergola.actors.job.RepairEvent.Finished;
import dev.pergola.actors.job.RepairEvent.PhaseReached;
import dev.pergola.actors.job.RepairEvent.Started;
import dev.pergola.actors.journal.JournalCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The stored form of every job's events and states. An ID and its fields never change: a new form gets a new ID. */
final class JobCodec implements JournalCodec {
    private final Kryo kryo = new Kryo();

    JobCodec() {
        kryo.setRegistrationRequired(true);
        kryo.setReferences(false);
        register(100, RepairState.class, in -> new RepairState(in.readString(), in.readVarInt(true)), (state, out) -> {
            out.writeString(state.run());
            out.writeVarInt(state.phase(), true);
        });
        register(101, Started.class, in -> new Started(in.readString()), (event, out) -> out.writeString(event.run()));
        register(
                102,
                PhaseReached.class,
                in -> new PhaseReached(in.readVarInt(true), in.readVarLong(true), in.readVarLong(true)),
                (event, out) -> {
                    out.writeVarInt(event.phase(), true);
                    out.writeVarLong(event.examined(), true);
                    out.writeVarLong(event.mended(), true);
                });
        register(103, Finished.class, in -> new Finished(in.readVarLong(true), in.readVarLong(true)), (event, out) -> {
            out.writeVarLong(event.examined(), true);
            out.writeVarLong(event.mended(), true);
        });
        register(104, Abandoned.class, in -> new Abandoned(in.readString(), in.readString()), (event, out) -> {
            out.writeString(event.code());
            out.writeString(event.message());
        });
    }

    @Override
    public synchronized byte[] encode(Object value) {
        Output out = new Output(64, -1);
        kryo.writeClassAndObject(out, value);
        return out.toBytes();
    }

    @Override
    public synchronized Object decode(byte[] bytes) {
        try {
            return kryo.readClassAndObject(new Input(bytes));
        } catch (KryoException e) {
            throw new CodedException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    "The job journal holds an event that this release of Pergola does not know. Open the database with"
                            + " the release that wrote it, or a newer one.",
                    e);
        }
    }

    private <T> void register(int id, Class<T> type, Function<Input, T> reader, BiConsumer<T, Output> writer) {
        Serializer<T> serializer = new Serializer<>() {
            @Override
            public void write(Kryo unused, Output out, T value) {
                writer.accept(value, out);
            }

            @Override
            public T read(Kryo unused, Input in, Class<? extends T> known) {
                return reader.apply(in);
            }
        };
        kryo.register(type, serializer, id);
    }
}
