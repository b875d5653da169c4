package dev.pergola.actors.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobCodecTest {
    private static final List<Object> SAMPLES = List.of(
            RepairState.IDLE,
            new RepairState("run", 3),
            new RepairEvent.Started("run"),
            new RepairEvent.PhaseReached(8, 300, 1),
            new RepairEvent.Finished(1L << 35, 0),
            new RepairEvent.Abandoned("corrupt_store", "Zü"));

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
        assertThat(SAMPLES.stream().<Class<?>>map(Object::getClass))
                .contains(RepairEvent.class.getPermittedSubclasses());
    }

    @Test
    void refusesWhatIsNotRegistered() {
        assertThatThrownBy(() -> codec.encode(HexFormat.of())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> codec.decode(new byte[] {127, 0}))
                .isInstanceOfSatisfying(
                        CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSUPPORTED_FORMAT));
    }
}
