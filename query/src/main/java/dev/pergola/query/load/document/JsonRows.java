package dev.pergola.query.load.document;

import com.fasterxml.jackson.core.JsonLocation;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.TemporaryFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Reads an array of objects, or one object after another, as plain rows with a column for each key. */
public final class JsonRows {
    static final String COLUMNS_ADVICE =
            "If the file holds columns, write an object for each row, as pandas does with orient='records'";

    private final RowSpool spool;
    private final Map<String, Integer> positions = new HashMap<>();
    private boolean allNested = true;

    private JsonRows(RowSpool spool) {
        this.spool = spool;
    }

    public static Document read(Source source, TemporaryFiles temporary, LongConsumer moreBytesRead) {
        try (RowSpool spool = new RowSpool(temporary)) {
            JsonRows rows = new JsonRows(spool);
            return JsonText.read(source, moreBytesRead, text -> {
                text.forEachRecord(rows::add);
                Remarks remarks = new Remarks();
                if (spool.rows() == 1 && rows.allNested) {
                    remarks.add(0, "the whole file is one row. " + COLUMNS_ADVICE);
                }
                return new Document(
                        List.of(spool.finish(Layout.JSON, Contents.ROWS, false, -1)), false, remarks.all(), null);
            });
        }
    }

    private void add(JsonText text) throws IOException {
        JsonLocation at = text.mark();
        if (!text.expectObject(spool, at)) {
            return;
        }
        spool.begin(at.getLineNr(), at.getColumnNr());
        for (String key = text.json.nextFieldName(); key != null; key = text.json.nextFieldName()) {
            text.json.nextToken();
            int position = positions.computeIfAbsent(key, name -> spool.addColumn(name, Role.PROPERTY, null));
            Object value = text.value();
            allNested &= value instanceof Map || value instanceof List;
            if (value != null) {
                spool.put(position, RowSpool.VALUE, value);
            }
        }
        spool.end();
    }
}
