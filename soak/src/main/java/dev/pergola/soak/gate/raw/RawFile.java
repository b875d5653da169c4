package dev.pergola.soak.gate.raw;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A file with a JSON object on each line. */
public record RawFile<T>(Path path, Class<T> type) {
    /** It gives the same text for the same values, and takes no object with a field too many or too few. */
    public static final ObjectMapper JSON = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    public void append(T entry) throws IOException {
        Files.createDirectories(path.getParent());
        Files.writeString(
                path, JSON.writeValueAsString(entry) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** A file that is not there has no entries. */
    public List<T> read() throws IOException {
        if (!Files.exists(path)) {
            return List.of();
        }
        try (MappingIterator<T> entries = JSON.readerFor(type).readValues(path.toFile())) {
            return entries.readAll();
        }
    }

    public T readOnlyEntry() throws IOException {
        List<T> entries = read();
        if (entries.size() != 1) {
            throw new IOException(path + " must have one entry, and has " + entries.size() + ".");
        }
        return entries.get(0);
    }
}
