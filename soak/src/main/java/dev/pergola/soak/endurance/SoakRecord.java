package dev.pergola.soak.endurance;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** The raw files of one soak. Each has a JSON object on a line for each entry, and grows as the run goes on. */
public record SoakRecord(SoakPlan plan, List<Sample> samples, List<Event> events, List<Recovery> recoveries) {
    private static final String PLAN = "plan.json";
    private static final String SAMPLES = "samples.ndjson";
    private static final String EVENTS = "events.ndjson";
    private static final String RECOVERIES = "recoveries.ndjson";
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    public static SoakRecord read(Path folder) throws IOException {
        return new SoakRecord(
                readPlan(folder),
                read(folder.resolve(SAMPLES), Sample.class),
                read(folder.resolve(EVENTS), Event.class),
                read(folder.resolve(RECOVERIES), Recovery.class));
    }

    /** Over the whole run, with each life's cold start: a query's, or {@link Sample#WRITER}'s. */
    public Latencies latencies(String series) {
        return samples.stream().map(sample -> sample.of(series)).reduce(Latencies.NONE, Latencies::plus);
    }

    public List<Event> events(Event.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).toList();
    }

    List<Sample> samplesOf(int life) {
        return samples.stream().filter(sample -> sample.life() == life).toList();
    }

    static SoakPlan readPlan(Path folder) throws IOException {
        return JSON.readValue(folder.resolve(PLAN).toFile(), SoakPlan.class);
    }

    /** Replaces the record that the folder may hold. */
    static void begin(Path folder, SoakPlan plan) throws IOException {
        JSON.writeValue(Files.createDirectories(folder).resolve(PLAN).toFile(), plan);
        for (String name : List.of(SAMPLES, EVENTS, RECOVERIES)) {
            Files.writeString(folder.resolve(name), "");
        }
    }

    static void append(Path folder, Sample sample) {
        appendLine(folder.resolve(SAMPLES), sample);
    }

    static void append(Path folder, Event event) {
        appendLine(folder.resolve(EVENTS), event);
    }

    static void append(Path folder, Recovery recovery) {
        appendLine(folder.resolve(RECOVERIES), recovery);
    }

    private static synchronized void appendLine(Path file, Record entry) {
        try {
            Files.writeString(file, JSON.writeValueAsString(entry) + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> List<T> read(Path file, Class<T> type) throws IOException {
        try (MappingIterator<T> lines = JSON.readerFor(type).readValues(file.toFile())) {
            return lines.readAll();
        }
    }
}
