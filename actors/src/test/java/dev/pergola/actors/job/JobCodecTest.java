package dev.pergola.actors.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.operations.JobState;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobCodecTest {
    private static final JobDefinition JOB = new JobDefinition("id", "kd", "gr", Map.of("a", 1L));
    private static final Checkpoint CHECKPOINT = new Checkpoint("st", 0.5, Map.of(), Map.of("b", true), false);
    private static final JobEvent.Failed FAILURE = new JobEvent.Failed(ErrorCode.TIMEOUT, "Zü");
    private static final List<Object> SAMPLES = List.of(
            new JobEvent.Started(JOB),
            new JobEvent.Reached(CHECKPOINT, JobState.PAUSED),
            new JobEvent.Became(JobState.DONE),
            FAILURE,
            new JobRecord(JOB, JobState.FAILED, CHECKPOINT, 300, FAILURE));

    private final JobCodec codec = new JobCodec();

    @Test
    void readsAndWritesTheGoldenFile() throws IOException {
        List<String> golden;
        try (InputStream in = JobCodecTest.class.getResourceAsStream("events.golden")) {
            golden = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
        HexFormat hex = HexFormat.ofDelimiter(" ");
        assertThat(SAMPLES.stream().map(codec::encode).map(hex::formatHex)).containsExactlyElementsOf(golden);
        assertThat(golden.stream().map(hex::parseHex).map(codec::decode)).containsExactlyElementsOf(SAMPLES);
        assertThat(SAMPLES.stream().<Class<?>>map(Object::getClass)).contains(JobEvent.class.getPermittedSubclasses());
    }

    @Test
    void refusesWhatIsNotRegistered() {
        assertThatThrownBy(() -> codec.encode(HexFormat.of())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> codec.decode(new byte[] {127, 0}))
                .isInstanceOfSatisfying(
                        CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSUPPORTED_FORMAT));
    }
}
