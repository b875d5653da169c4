package dev.pergola.soak.journey;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Files in which inputs and replies pass between processes, one on a line. Every integer comes back as a long. */
public final class JsonLines {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);

    private JsonLines() {}

    /** Close it. */
    public static SequenceWriter writer(Path file) throws IOException {
        return JSON.writer().withRootValueSeparator("\n").writeValues(file.toFile());
    }

    /** Close it. */
    public static <T> MappingIterator<T> reader(Path file, Class<T> type) throws IOException {
        return JSON.readerFor(type).readValues(file.toFile());
    }
}
