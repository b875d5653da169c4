package dev.pergola.actors.job;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pergola.actors.job.JobEvent.Became;
import dev.pergola.actors.job.JobEvent.Failed;
import dev.pergola.actors.job.JobEvent.Reached;
import dev.pergola.actors.job.JobEvent.Started;
import dev.pergola.actors.journal.JournalCodec;
import dev.pergola.operations.JobState;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The stored form of every job's events and states. An ID and its fields never change: a new form gets a new ID. */
final class JobCodec implements JournalCodec {
    private final Kryo kryo = new Kryo();

    JobCodec() {
        kryo.setRegistrationRequired(true);
        kryo.setReferences(false);
        register(110, JobRecord.class, JobCodec::readRecord, JobCodec::writeRecord);
        register(111, Started.class, in -> new Started(readJob(in)), (event, out) -> writeJob(event.job(), out));
        register(112, Reached.class, in -> new Reached(readCheckpoint(in), readState(in)), (event, out) -> {
            writeCheckpoint(event.checkpoint(), out);
            out.writeString(event.state().name());
        });
        register(
                113,
                Became.class,
                in -> new Became(readState(in)),
                (event, out) -> out.writeString(event.state().name()));
        register(114, Failed.class, JobCodec::readFailure, JobCodec::writeFailure);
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

    private static void writeRecord(JobRecord record, Output out) {
        writeJob(Objects.requireNonNull(record.job()), out);
        out.writeString(record.state().name());
        writeCheckpoint(record.checkpoint(), out);
        out.writeVarLong(record.checkpoints(), true);
        out.writeBoolean(record.failure() != null);
        if (record.failure() != null) {
            writeFailure(record.failure(), out);
        }
    }

    private static JobRecord readRecord(Input in) {
        return new JobRecord(
                readJob(in),
                readState(in),
                readCheckpoint(in),
                in.readVarLong(true),
                in.readBoolean() ? readFailure(in) : null);
    }

    private static void writeJob(JobDefinition job, Output out) {
        out.writeString(job.id());
        out.writeString(job.kind());
        out.writeString(job.graph());
        writeMap(job.request(), out);
    }

    private static JobDefinition readJob(Input in) {
        return new JobDefinition(in.readString(), in.readString(), in.readString(), readMap(in));
    }

    private static void writeCheckpoint(Checkpoint checkpoint, Output out) {
        out.writeString(checkpoint.stage());
        out.writeDouble(checkpoint.fraction());
        writeMap(checkpoint.position(), out);
        writeMap(checkpoint.result(), out);
        out.writeBoolean(checkpoint.last());
    }

    private static Checkpoint readCheckpoint(Input in) {
        return new Checkpoint(in.readString(), in.readDouble(), readMap(in), readMap(in), in.readBoolean());
    }

    private static void writeFailure(Failed failure, Output out) {
        out.writeString(failure.code().name());
        out.writeString(failure.message());
    }

    private static Failed readFailure(Input in) {
        return new Failed(ErrorCode.valueOf(in.readString()), in.readString());
    }

    private static JobState readState(Input in) {
        return JobState.valueOf(in.readString());
    }

    private static void writeMap(Map<String, Object> map, Output out) {
        byte[] json = Json.bytes(generator -> JsonValueWriter.PLAIN.write(generator, map));
        out.writeVarInt(json.length, true);
        out.writeBytes(json);
    }

    @SuppressWarnings("unchecked") // It was written as one.
    private static Map<String, Object> readMap(Input in) {
        byte[] json = in.readBytes(in.readVarInt(true));
        return (Map<String, Object>) Objects.requireNonNull(JsonValueReader.PLAIN.read(json, "A job's event"));
    }
}
