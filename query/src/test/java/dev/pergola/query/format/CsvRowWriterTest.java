package dev.pergola.query.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.value.Blob;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CsvRowWriterTest {
    @Test
    void tellsNullFromEmptyText() {
        assertThat(csv(false, null, "", null)).isEqualTo(",\"\",\n");
    }

    @Test
    void quotesWhatNeedsItAndHoldsNestedValuesAsJson() {
        assertThat(csv(false, "a,b", "two\nlines", "C:\\temp\\", Map.of("k", List.of(1L, 2.0))))
                .isEqualTo("\"a,b\",\"two\nlines\",C:\\temp\\,\"{\"\"k\"\":[1,2.0]}\"\n");
    }

    @Test
    void textNeverBecomesAFormula() {
        Blob startsWithPlus = new Blob(new byte[] {-8, 0, 0});
        assertThat(csv(false, "=1+1", "+1", "-x", "@a", "\tx", " =1", "'=1", startsWithPlus, Double.NEGATIVE_INFINITY))
                .isEqualTo("'=1+1,'+1,'-x,'@a,'\tx,' =1,''=1,'+AAA,'-Infinity\n");
    }

    @Test
    void numbersAndHarmlessTextAreNotGuarded() {
        assertThat(csv(false, -1L, -0.5, "a=b", "'s-Hertogenbosch")).isEqualTo("-1,-0.5,a=b,'s-Hertogenbosch\n");
    }

    @Test
    void rawLeavesTextAsItIs() {
        assertThat(csv(true, "=1+1", "'=1")).isEqualTo("=1+1,'=1\n");
    }

    private static String csv(boolean raw, Object... row) {
        StringWriter text = new StringWriter();
        new CsvRowWriter(text, raw).write(Arrays.asList(row));
        return text.toString();
    }
}
