package dev.pergola.query.load.document;

import com.fasterxml.jackson.core.JsonToken;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.UnreadableTable;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A file of JSON values, one after another or in an array. */
public final class JsonSequence {
    private JsonSequence() {}

    /** Gives each value with its line. A fault in the file is an {@link UnreadableTable}. */
    public static void forEach(Source source, ObjLongConsumer<@Nullable Object> action) {
        JsonText.read(source, Source.UNCOUNTED, text -> {
            for (JsonToken token = text.json.currentToken(); token != null; token = text.json.nextToken()) {
                long line = text.mark().getLineNr();
                if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    action.accept(text.value(), line);
                }
            }
            return text;
        });
    }
}
