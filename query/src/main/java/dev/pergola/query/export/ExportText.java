package dev.pergola.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import java.util.List;

/** Values and labels as text that a CSV cell and an XML element both hold exactly. */
final class ExportText {
    private ExportText() {}

    static String json(Object value) {
        return new String(Json.bytes(json -> JsonValueWriter.EXACT.write(json, value)), UTF_8)
                .replace("\uFFFE", "\\uFFFE")
                .replace("\uFFFF", "\\uFFFF");
    }

    /** The labels between semicolons or, if that would not read back, as a JSON array. */
    static String labels(List<String> labels) {
        for (String label : labels) {
            if (label.indexOf(';') >= 0 || label.startsWith("[") || !isPlain(label)) {
                return json(labels);
            }
        }
        return labels.size() == 1 ? labels.get(0) : String.join(";", labels);
    }

    /** Whether the name has no control characters, and no space at either end. */
    static boolean isPlain(String name) {
        return fitsXml(name)
                && name.indexOf('\n') < 0
                && name.indexOf('\t') < 0
                && name.strip().equals(name);
    }

    /** A parser turns a carriage return into a line feed, and XML has no way to write most control characters. */
    static boolean fitsXml(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < ' ' && c != '\n' && c != '\t') || c >= '\uFFFE') {
                return false;
            }
        }
        return true;
    }
}
