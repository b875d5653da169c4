package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.operations.Activity;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.check.Damage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The fields of each {@link Operation}'s last line. */
final class OperationResults {
    private OperationResults() {}

    static void writeCheck(DatabaseCheck check, JsonGenerator json) throws IOException {
        json.writeBooleanField("clean", check.isClean());
        json.writeArrayFieldStart("graphs");
        for (Map.Entry<String, CheckReport> graph : check.graphs().entrySet()) {
            json.writeStartObject();
            json.writeStringField("graph", graph.getKey());
            json.writeNumberField("vertices", graph.getValue().vertices());
            json.writeNumberField("edges", graph.getValue().edges());
            writeDamage(graph.getValue(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static DatabaseCheck readCheck(JsonObject result) {
        Map<String, CheckReport> graphs = new LinkedHashMap<>();
        result.objects("graphs").forEach(graph -> graphs.put(graph.text("graph"), readReport(graph)));
        return new DatabaseCheck(Collections.unmodifiableMap(graphs));
    }

    static void writeActivity(Activity activity, JsonGenerator json) throws IOException {
        json.writeNumberField("queries", activity.queries());
        json.writeNumberField("leases", activity.leases());
        json.writeNumberField("sessions", activity.sessions());
    }

    static void writeJobs(List<String> jobs, JsonGenerator json) throws IOException {
        writeTexts("jobs", jobs, json);
    }

    private static void writeDamage(CheckReport report, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("damage");
        for (Map.Entry<Damage, Long> found : new TreeMap<>(report.damage()).entrySet()) {
            json.writeStartObject();
            json.writeStringField("kind", found.getKey().text());
            json.writeNumberField("count", found.getValue());
            json.writeBooleanField("repairable", found.getKey().repairable());
            writeTexts("examples", report.examplesOf(found.getKey()), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static CheckReport readReport(JsonObject graph) {
        Map<Damage, Long> damage = new EnumMap<>(Damage.class);
        List<CheckReport.Finding> examples = new ArrayList<>();
        for (JsonObject found : graph.objects("damage")) {
            // A kind from a later release counts as one that no repair mends.
            Damage kind = Stream.of(Damage.values())
                    .filter(known -> known.text().equals(found.text("kind")))
                    .findAny()
                    .orElse(Damage.UNREADABLE);
            damage.merge(kind, found.integer("count"), Long::sum);
            found.texts("examples").forEach(text -> examples.add(new CheckReport.Finding(kind, text)));
        }
        return new CheckReport(
                graph.integer("vertices"), graph.integer("edges"), Map.copyOf(damage), List.copyOf(examples));
    }

    private static void writeTexts(String field, List<String> texts, JsonGenerator json) throws IOException {
        json.writeFieldName(field);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
