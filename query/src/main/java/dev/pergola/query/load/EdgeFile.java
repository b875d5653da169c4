package dev.pergola.query.load;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of edges. Without a label here, it comes from a label column or else from the file's name. A label given for
 * an end says among which vertices that end is looked up.
 */
public record EdgeFile(
        Path path,
        @Nullable String label,
        @Nullable String sourceLabel,
        @Nullable String targetLabel) {

    public static EdgeFile of(Path path) {
        return new EdgeFile(path, null, null, null);
    }

    public static EdgeFile of(Path path, String label) {
        return new EdgeFile(path, label, null, null);
    }

    /** Reads {@code FILE}, {@code LABEL=FILE} or {@code BOUGHT:Customer:Product=FILE}. */
    public static EdgeFile parse(String argument) {
        LabelledPath parsed = LabelledPath.parse(argument);
        List<String> labels = parsed.labels();
        return switch (labels.size()) {
            case 0 -> of(parsed.path());
            case 1 -> of(parsed.path(), labels.get(0));
            case 3 -> new EdgeFile(parsed.path(), labels.get(0), labels.get(1), labels.get(2));
            default ->
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        argument + " has " + labels.size() + " labels. Write LABEL=FILE, or LABEL:Source:Target=FILE"
                                + " to name the vertices at both ends.");
        };
    }
}
