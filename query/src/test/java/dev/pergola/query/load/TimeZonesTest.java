package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeZonesTest extends ImportFixture {
    private static final String GRAPH = "V {at=2024-01-31T14:30:00Z, id=1}\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31 15:30 CET",
                "2024-01-31T09:30:00EST",
                "1/31/2024 6:30 AM PST",
                "31.01.2024 15:30 MEZ",
                "January 31, 2024 at 9:30am est",
                "Wed, 31 Jan 2024 14:30:00 GMT",
                "Wed Jan 31 15:30:00 CET 2024",
                "Wed Jan 31 14:30:00 +0000 2024",
                "2024-01-31 20:00 UTC+5:30",
                "2024-01-31 11:00 GMT-03:30",
                "2024-01-31 20:00:00 +0530 IST",
                "Wed Jan 31 2024 15:30:00 GMT+0100 (Central European Standard Time)",
                "2024-01-31 09:30 America/New_York",
                "2024-01-31T15:30+01:00[Europe/Berlin]"
            })
    void readsAZoneThatHasOneMeaning(String cell) {
        assertThat(imports.show(column("at", cell))).isEqualTo(GRAPH);
    }

    @Test
    void namesTheOptionThatSettlesAnAbbreviationWithSeveralMeanings() {
        String cell = "2024-01-31 20:00 IST";
        assertThat(imports.show(column("at", cell))).contains("at=" + cell, "line 2", "--zone IST=");
        assertThat(imports.refusal(column("at:datetime", cell))).contains("line 2", "--zone IST=");
        assertThat(imports.show(imports.graph("v.ndjson", "{\"id\": 1, \"at\": \"" + cell + "\"}")))
                .contains("--zone IST=");
        assertThat(imports.show(column("at", cell).zone("ist", "+05:30"))).isEqualTo(GRAPH);
        assertThat(imports.show(column("at", cell).zone("IST", "Asia/Kolkata"))).isEqualTo(GRAPH);
        assertThat(imports.show(column("at", "2024-02-01 00:30 EST").zone("EST", "+10")))
                .isEqualTo(GRAPH);
        assertThatThrownBy(() -> column("at", cell).zone("IST", "India")).hasMessageContaining("IST=+05:30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-10-27 02:30 Europe/Berlin", "2024-01-31 10:00 Pacific Time", "2024-02-30"})
    void saysSoIfWhatLooksLikeADateStaysText(String cell) {
        assertThat(imports.show(column("at", cell))).contains("at=" + cell, "is not a date");
    }

    private static ImportRequest.Builder column(String name, String cell) {
        return imports.request("id," + name + "\n1,\"" + cell + "\"\n");
    }
}
