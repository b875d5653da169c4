package dev.pergola.query.load.document;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A JSON file being parsed. It may have comments, commas before closing brackets, and NaN and Infinity as numbers. */
final class JsonText {
    /** Makes something of the text. */
    interface Reading<T> {
        T from(JsonText text) throws IOException;
    }

    /** Reads the value that starts at the current token. */
    interface Visitor {
        void visit(JsonText text) throws IOException;
    }

    final JsonParser json;

    private final BoundedText text;
    private JsonValueReader values = JsonValueReader.TAGGED;

    private JsonText(JsonParser json, BoundedText text) {
        this.json = json;
        this.text = text;
    }

    /** The reading starts at the first token. Every fault is an {@link UnreadableTable}. */
    static <T> T read(Source source, LongConsumer moreBytesRead, Reading<T> reading) {
        try (BoundedText text = new BoundedText(source.text(moreBytesRead));
                JsonParser json = Json.lenientParser(text)) {
            if (json.nextToken() == null) {
                throw UnreadableTable.empty();
            }
            return reading.from(new JsonText(json, text));
        } catch (JsonProcessingException e) {
            throw new UnreadableTable(
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr(), problem(e), e);
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    /** From here on, values are spelled as an export spells them. */
    void readAsExport() {
        values = JsonValueReader.EXACT;
        text.allowExportedRecords();
    }

    /** Where the current token starts, which is also where the limit of one element counts from. */
    JsonLocation mark() {
        JsonLocation at = json.currentTokenLocation();
        text.restart(at.getLineNr());
        return at;
    }

    /** The value that starts at the current token. An integer beyond 64 bits is kept as text. */
    @Nullable
    Object value() throws IOException {
        if (json.currentToken() == JsonToken.VALUE_NUMBER_INT
                && json.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return json.getText();
        }
        try {
            return values.read(json, "a value");
        } catch (CodedException e) {
            if (e.code() != ErrorCode.INVALID_ARGUMENT && e.code() != ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
            throw new UnreadableTable(0, String.valueOf(e.getMessage()), e);
        }
    }

    /** Passes over the current value, however large, and says whether there was anything in it. */
    boolean skip() throws IOException {
        boolean filled = false;
        int depth = 0;
        for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
            mark();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            filled |= token.isScalarValue() && token != JsonToken.VALUE_NULL;
            if (depth == 0) {
                return filled;
            }
        }
    }

    /** Shows each value of the file from the current one on, or each item of those that are arrays. */
    void forEachRecord(Visitor record) throws IOException {
        for (JsonToken token = json.currentToken(); token != null; token = json.nextToken()) {
            if (token == JsonToken.START_ARRAY) {
                forEachItem(record);
            } else {
                record.visit(this);
            }
        }
    }

    void forEachItem(Visitor item) throws IOException {
        while (json.nextToken() != JsonToken.END_ARRAY) {
            item.visit(this);
        }
    }

    /** Whether the current value is an object. Any other is passed over, and becomes a faulty row. */
    boolean expectObject(RowSpool spool, JsonLocation at) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            return true;
        }
        skip();
        spool.begin(at.getLineNr(), at.getColumnNr());
        spool.fault("this is not a JSON object. Write each item as {\"name\": value, ...}.");
        spool.end();
        return false;
    }

    private static String problem(JsonProcessingException e) {
        String summary = Json.summary(e);
        if (e instanceof JsonEOFException || summary.contains("end-of-input")) {
            return "the JSON ends too early. The file may have been cut short.";
        } else if (summary.contains("code 0)")) {
            return "the file holds NUL characters. If it is UTF-16, add --encoding UTF-16LE or --encoding UTF-16BE.";
        } else if (summary.contains("'`'")) {
            return "this is not JSON, but a code fence. Remove the lines with ```.";
        }
        return "this is not JSON: " + summary + ".";
    }
}
