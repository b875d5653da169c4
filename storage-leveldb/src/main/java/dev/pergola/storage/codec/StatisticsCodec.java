package dev.pergola.storage.codec;

import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.GraphStatistics.Connection;
import dev.pergola.storage.model.GraphStatistics.Label;
import dev.pergola.storage.model.GraphStatistics.Property;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A graph's sampled statistics as the value of one {@code S} key. */
public final class StatisticsCodec {
    private static final int LAYOUT = 1;

    /** The numbers 1 and 2 lead the counts of labels. */
    private static final int SAMPLE = 3;

    private StatisticsCodec() {}

    public static byte[] key() {
        return new byte[] {Keys.STATISTIC, SAMPLE};
    }

    public static byte[] encode(GraphStatistics statistics) {
        ByteWriter out = Keys.writer().putByte(LAYOUT);
        out.putNumber(statistics.sequence()).putNumber(statistics.elements());
        for (ElementKind kind : ElementKind.values()) {
            writeById(out, statistics.labels(kind), label -> writeLabel(out, label));
        }
        return out.toBytes();
    }

    public static GraphStatistics read(KeyView view) {
        KeyValue entry = view.find(key());
        return entry == null ? GraphStatistics.NONE : decode(entry.value());
    }

    static GraphStatistics decode(byte[] stored) {
        ByteReader in = new ByteReader(stored).expectVersion(LAYOUT, "a graph's statistics");
        return new GraphStatistics(
                in.getNumber(), in.getNumber(), readById(in, () -> readLabel(in)), readById(in, () -> readLabel(in)));
    }

    private static void writeLabel(ByteWriter out, Label label) {
        writeById(out.putNumber(label.count()), label.properties(), property -> {
            out.putNumber(property.present()).putNumber(property.distinct());
            out.putAll(property.quantiles(), value -> ValueCodec.write(out, value));
        });
        out.putAll(label.connections(), connection -> {
            out.putSigned(connection.source()).putSigned(connection.target());
            out.putAll(connection.bySourceDegree(), out::putNumber);
            out.putAll(connection.byTargetDegree(), out::putNumber);
        });
    }

    private static Label readLabel(ByteReader in) {
        Supplier<Property> property = () -> new Property(
                in.getNumber(), in.getNumber(), in.getAll(() -> Objects.requireNonNull(ValueCodec.read(in))));
        Supplier<Connection> connection = () -> new Connection(
                (int) in.getSigned(),
                (int) in.getSigned(),
                new LongArrayList(in.getAll(in::getNumber)),
                new LongArrayList(in.getAll(in::getNumber)));
        return new Label(in.getNumber(), readById(in, property), in.getAll(connection));
    }

    private static <T> void writeById(ByteWriter out, Map<Integer, T> byId, Consumer<T> write) {
        out.putAll(new TreeMap<>(byId).entrySet(), entry -> {
            out.putNumber(entry.getKey());
            write.accept(entry.getValue());
        });
    }

    private static <T> Map<Integer, T> readById(ByteReader in, Supplier<T> read) {
        Map<Integer, T> byId = new HashMap<>();
        for (int left = in.getCount(); left > 0; left--) {
            byId.put(in.getInt(), read.get());
        }
        return Map.copyOf(byId);
    }
}
