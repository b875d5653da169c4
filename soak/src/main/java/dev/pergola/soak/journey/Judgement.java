package dev.pergola.soak.journey;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * An oracle's verdict on one engine's replies to one query.
 *
 * @param answered how many of the inputs got at least one row
 * @param mismatches how many there were in all
 * @param examples the first of them, each with its input
 * @param digest of the replies, in order
 */
public record Judgement(
        String query, int inputs, int answered, long rows, long mismatches, List<String> examples, String digest) {
    private static final int MAX_EXAMPLES = 20;

    /** Asks the engine for each input in turn. */
    public static Judgement of(Oracle oracle, Query query, List<Input> inputs, Function<Input, Reply> engine) {
        int answered = 0;
        long rows = 0;
        long mismatches = 0;
        List<String> examples = new ArrayList<>();
        CRC32C digest = new CRC32C();
        for (Input input : inputs) {
            Reply reply = engine.apply(input);
            answered += reply.rows().isEmpty() ? 0 : 1;
            rows += reply.rows().size();
            digest.update(reply.toString().getBytes(UTF_8));
            for (Mismatch mismatch : oracle.judge(query, input, reply)) {
                if (mismatches++ < MAX_EXAMPLES) {
                    examples.add(query.id() + " " + input.parameters() + ": " + mismatch);
                }
            }
        }
        return new Judgement(
                query.id(), inputs.size(), answered, rows, mismatches, examples, "%08x".formatted(digest.getValue()));
    }
}
