package dev.pergola.soak.journey;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One transaction of a writer. {@link Progress#commit} runs it.
 *
 * @param due from the start of a run that begins with change 1
 * @param mutations how many elements or rows it creates, changes or deletes
 * @param parameters shared by all the statements
 */
public record Change(
        long number, Duration due, int mutations, List<String> statements, Map<String, Object> parameters) {}
