package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExpectedOutputTest {
    @Test
    void overlooksLayoutAndWhatIsLeftOut() {
        ExpectedOutput expected = new ExpectedOutput("a | b\n--+--\n...\n1 | in ... s");
        assertThat(expected.matches("a   | b\n----+-----\n  1 | in 0.2 s\n")).isTrue();
        assertThat(expected.matches("a | b\n--+--\n5 | x\n6 | y\n1 | in 3 s\n")).isTrue();
    }

    @Test
    void noticesAnotherValueAndAnExtraOrMissingLine() {
        ExpectedOutput expected = new ExpectedOutput("n\n1.5");
        assertThat(expected.matches("n\n1.5\n")).isTrue();
        for (String printed : new String[] {"n\n1x5\n", "n\n1.55\n", "n\n1.5\n2\n", "n\n", ""}) {
            assertThat(expected.matches(printed)).as(printed).isFalse();
        }
    }
}
