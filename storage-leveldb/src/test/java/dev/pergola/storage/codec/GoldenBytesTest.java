package dev.pergola.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.LabelProperties;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.EdgePacker;
import dev.pergola.storage.page.IndexPacker;
import dev.pergola.storage.page.PackedSpan;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.VertexPacker;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The stored format, worked out from docs/storage.md. A change here needs a new format version and a migration. */
class GoldenBytesTest {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ").withUpperCase();
    private static final PropertyMap PROPERTIES = PropertyMap.of(new int[] {3, 0}, new Object[] {"é", 7L});
    private static final VertexRecord VERTEX = new VertexRecord(5, 1, IntList.of(2, 0), PROPERTIES);
    private static final EdgeRecord EDGE = new EdgeRecord(300, 2, 1, 5, 6, PropertyMap.EMPTY);
    private static final IndexDefinition UNIQUE =
            new IndexDefinition(0, "k", ElementKind.VERTEX, 0, IntList.of(0), true, IndexDefinition.State.READY);

    @Test
    void freezesStatistics() {
        GraphStatistics.Property property = new GraphStatistics.Property(4, 3, List.of());
        GraphStatistics.Connection connection =
                new GraphStatistics.Connection(1, -2, LongList.of(1, 2), LongList.of(3));
        GraphStatistics statistics = new GraphStatistics(
                9,
                8,
                Map.of(1, new GraphStatistics.Label(5, Map.of(7, property), List.of())),
                Map.of(0, new GraphStatistics.Label(3, Map.of(), List.of(connection))));
        String bytes = "01 09 08 01 01 05 01 07 04 03 00 00 01 00 03 00 01 02 03 02 01 02 01 03";
        assertThat(HEX.formatHex(StatisticsCodec.key())).isEqualTo("53 03");
        assertThat(HEX.formatHex(StatisticsCodec.encode(statistics))).isEqualTo(bytes);
        assertThat(StatisticsCodec.decode(HEX.parseHex(bytes))).isEqualTo(statistics);
    }

    @Test
    void freezesNumbers() {
        Map.of(
                        0L,
                        "00",
                        127L,
                        "7F",
                        128L,
                        "80 80",
                        16_383L,
                        "BF FF",
                        16_384L,
                        "C0 40 00",
                        (1L << 56) - 1,
                        "FE FF FF FF FF FF FF FF",
                        1L << 56,
                        "FF 01 00 00 00 00 00 00 00")
                .forEach((number, bytes) -> {
                    assertThat(hex(Keys.writer().putNumber(number).toBytes())).isEqualTo(bytes);
                    assertThat(new ByteReader(HEX.parseHex(bytes)).getNumber()).isEqualTo(number);
                });
    }

    @Test
    void freezesKeys() {
        assertThat(hex(Keys.record(ElementKind.VERTEX, 5))).isEqualTo("4E 05");
        assertThat(hex(Keys.record(ElementKind.EDGE, 300))).isEqualTo("45 81 2C");
        assertThat(hex(Keys.adjacency(Direction.OUT, EDGE))).isEqualTo("4F 05 01 06 81 2C");
        assertThat(hex(Keys.adjacency(Direction.IN, EDGE))).isEqualTo("49 06 01 05 81 2C");
        assertThat(hex(Keys.label(ElementKind.EDGE, 1, 300))).isEqualTo("4C 02 01 81 2C");
        assertThat(hex(IndexKeys.entry(UNIQUE, VERTEX))).isEqualTo("55 00 12 C0 1C 00 00 00 00 00 00 00");
        IndexDefinition composite = new IndexDefinition(
                1, "c", ElementKind.VERTEX, 2, IntList.of(3, 9), false, IndexDefinition.State.READY);
        assertThat(hex(IndexKeys.entry(composite, VERTEX))).isEqualTo("50 01 13 C3 A9 00 01 F0 05");
    }

    @Test
    void freezesRecords() {
        assertThat(hex(RecordCodec.encode(VERTEX))).isEqualTo("01 01 02 02 00 02 00 03 0E 03 05 02 C3 A9");
        assertThat(hex(RecordCodec.encode(EDGE))).isEqualTo("01 02 01 05 06 00");
    }

    @Test
    void freezesValues() {
        List<Object> values = Arrays.asList(
                null, false, true, -1L, 1.0, Instant.ofEpochSecond(1, 2), new Blob(new byte[] {0}), Map.of("a", "b"));
        ByteWriter record = Keys.writer();
        ValueCodec.write(record, values);
        assertThat(hex(record.toBytes()))
                .isEqualTo("08 08 00 01 02 03 01 04 3F F0 00 00 00 00 00 00 06 02 02 07 01 00 09 01 01 61 05 01 62");
        ByteWriter key = Keys.writer();
        IndexKeys.write(key, values);
        assertThat(hex(key.toBytes()))
                .isEqualTo("16 F0 11 00 11 01 12 40 0F FF FF FF FF FF FF 00 12 BF F0 00 00 00 00 00 00 00"
                        + " 14 80 00 00 00 00 00 00 01 02 15 00 FF 00 01 17 16 13 61 00 01 13 62 00 01 00 00 00");
    }

    @Test
    void freezesTheHeader() {
        Schema schema = Schema.empty()
                .withLabels(ElementKind.VERTEX, List.of("A"))
                .withProperties(List.of("p"))
                .withKindsHeld(ElementKind.VERTEX, 0, ValueKind.TEXT.bit())
                .withLabelProperties(ElementKind.VERTEX, LabelProperties.of(List.of(IntList.of(0))))
                .withIndex(UNIQUE);
        ElementCounts vertices = new ElementCounts(2, new long[] {1});
        KeyBatch batch = new KeyBatch();
        HeaderCodec.write(
                null, new GraphHeader(PageGeometry.TINY, schema, 9, 3, 1, vertices, ElementCounts.NONE), batch);
        assertThat(IntStream.range(0, batch.size()).mapToObj(i -> hex(batch.key(i)) + " = " + hex(batch.value(i))))
                .containsExactly(
                        "4D 01 = 01 04 04 04 09 03 01 02 00",
                        "4D 02 = 02 01 01 70 01 01 41 08 01 00 00 00 01 01 00 01 6B 00 00 01 00 01 01",
                        "53 01 00 = 01");
    }

    @Test
    void refusesASchemaInAnotherLayout() {
        byte[] schema = SchemaCodec.encode(Schema.empty());
        schema[0] = 1;
        assertThatThrownBy(() -> SchemaCodec.decode(schema))
                .isInstanceOfSatisfying(
                        CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSUPPORTED_FORMAT))
                .hasMessageContaining("a schema in layout 1");
    }

    @Test
    void freezesPages() {
        List<PackedSpan> spans = new ArrayList<>();
        VertexPacker vertices = new VertexPacker(PageGeometry.TINY, Page.ALWAYS, spans::add);
        vertices.add(VERTEX);
        vertices.finish();
        EdgePacker edges = new EdgePacker(PageGeometry.TINY, Direction.IN, 4, Page.ALWAYS, spans::add);
        edges.add(1, 0, 5, 7);
        edges.add(1, 0, 300, 8);
        edges.finish();
        IndexPacker index = new IndexPacker(IndexKeys.prefix(UNIQUE), 4, Page.ALWAYS, spans::add);
        index.add(HEX.parseHex("55 00 11 01"), 4, 5);
        index.finish();
        assertThat(hex(spans.get(0).seal())).isEqualTo("44 4E 04 = 01 01");
        assertThat(spans.stream().flatMap(span -> span.storedPages().stream()).map(GoldenBytesTest::hex))
                .containsExactly(
                        "01 4E 04 00 01 00 = 01 03 00 03 F0 7F FF FF FF 04 00 01 00 01 00 00 01 02 02 00",
                        "01 4E 04 00 01 01 = 01 01 04 0E 00 01 00 00 00 00 00 00 00 0D 00",
                        "01 4E 04 00 01 04 = 01 04 04 00 01 00 02 00 00 00 01 05 02 C3 A9",
                        "01 4E 04 00 01 F0 80 00 00 00 = 01 01 04 02 00 01 00 00 00 00 00 00 00 0D 00",
                        "01 49 00 FF 00 01 00 = 01 00 05 00 01 00 00 02 02 02 02 00 00 02 0A 02 00 00 27 01 02 0E 01 00 01",
                        "01 55 00 FF 00 01 00 = 01 04 55 00 11 01 02 00 01 00 04 01 0A 00");
    }

    @Test
    void refusesRecordsOfAnotherLayoutOrCutShort() {
        assertThatThrownBy(() -> RecordCodec.decode(ElementKind.EDGE, 1, HEX.parseHex("02 02 01 05 06 00")))
                .hasMessageContaining("layout 2");
        assertThatThrownBy(() -> RecordCodec.decode(ElementKind.EDGE, 1, HEX.parseHex("01 02 01 05 06")))
                .hasMessageContaining("damaged");
    }

    private static String hex(byte[] bytes) {
        return HEX.formatHex(bytes);
    }

    private static String hex(KeyValue entry) {
        return hex(entry.key()) + " = " + hex(entry.value());
    }
}
