package dev.pergola.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Constraint.Action;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogCodecTest {
    @Test
    void freezesACatalog() {
        Table table = new Table(
                "t",
                7,
                List.of(
                        new TableColumn(
                                "a",
                                0,
                                ColumnType.of(Base.BIGINT),
                                true,
                                null,
                                new TableColumn.Identity(2, 1, -1, true)),
                        new TableColumn("b", 1, new ColumnType(Base.DECIMAL, 9, 2), false, "0", null)),
                List.of(
                        new Constraint.Key("p", IntList.of(0), 4, true),
                        new Constraint.ForeignKey(
                                "f", IntList.of(1), 5, 7, IntList.of(0), 4, Action.CASCADE, Action.SET_NULL),
                        new Constraint.Check("c", IntList.of(1), "x")));
        TableCatalog catalog = new TableCatalog(
                List.of(table),
                List.of(new Definition("v", "q", List.of("a"), 2)),
                List.of(new Definition("m", "g", List.of(), 2)),
                3,
                List.of(new TableCatalog.Import(7, "d", 10)));
        byte[] stored = HexFormat.of()
                .parseHex(String.join(
                                "",
                                "01 01 0174 07",
                                "02 0161 00 030000 05 02020101 0162 01 050902 02 0130",
                                "03 0170 0100 01 04 0166 0101 02 05 07 0100 04 0203 0163 0101 03 0178",
                                "01 0176 0171 010161 02",
                                "01 016d 0167 00 02",
                                "03 01 07 0164 0a")
                        .replace(" ", ""));
        ByteWriter out = Keys.writer();
        CatalogCodec.write(out, catalog);
        assertThat(out.toBytes()).isEqualTo(stored);
        assertThat(CatalogCodec.read(new ByteReader(stored))).isEqualTo(catalog);
    }

    @Test
    void freezesWhatIsStoredByPosition() {
        assertThat(Arrays.toString(Base.values()))
                .startsWith(
                        "[BOOLEAN, SMALLINT, INTEGER, BIGINT, DOUBLE, DECIMAL, TEXT, VARCHAR, UUID, DATE, TIMESTAMP,"
                                + " BLOB, JSON, TIME");
        assertThat(Arrays.toString(Action.values())).startsWith("[NO_ACTION, RESTRICT, CASCADE, SET_NULL, SET_DEFAULT");
    }
}
