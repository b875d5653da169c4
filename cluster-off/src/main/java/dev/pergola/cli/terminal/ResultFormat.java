package dev.pergola.cli.terminal;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.PergolaException;
import dev.pergola.Rows;
import dev.pergola.query.format.CsvRowWriter;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** The ways to print a result. Each prints rows as they come, in bounded memory. */
public enum ResultFormat {
    TABLE,
    CSV,
    JSON;

    /** Reads the rows to their end. {@code raw} is for CSV: see {@link CsvRowWriter}. */
    public void print(Rows rows, Console console, boolean raw) {
        try {
            switch (this) {
                case TABLE -> new Table(console.out()).print(rows);
                case CSV -> printCsv(rows, console.out(), raw);
                case JSON -> printJson(rows, console.out());
            }
            console.flush();
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.CANCELLED) {
                console.flush(); // So that the output ends with a whole row.
            }
            throw e;
        } catch (IOException e) {
            throw Console.outputFailure(e);
        } catch (UncheckedIOException e) {
            throw Console.outputFailure(Objects.requireNonNull(e.getCause()));
        }
    }

    private static void printCsv(Rows rows, Writer out, boolean raw) {
        CsvRowWriter csv = new CsvRowWriter(out, raw);
        if (!rows.columns().isEmpty()) {
            csv.write(rows.columns());
        }
        while (rows.next()) {
            csv.write(rows.values());
        }
    }

    /** An object to a line. The array is closed only if the result is whole. */
    private static void printJson(Rows rows, Writer out) throws IOException {
        List<String> columns = rows.columns();
        boolean first = true;
        try (JsonGenerator json = Json.generator(out)) {
            json.disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
            while (rows.next()) {
                json.writeRaw(first ? "[\n" : ",\n");
                first = false;
                json.writeStartObject();
                List<?> values = rows.values();
                for (int column = 0; column < columns.size(); column++) {
                    JsonValueWriter.PLAIN.writeField(json, columns.get(column), values.get(column));
                }
                json.writeEndObject();
            }
            json.writeRaw(first ? "[]\n" : "\n]\n");
        }
    }
}
