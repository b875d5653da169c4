package dev.pergola.soak.gate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pergola.soak.gate.page.Page;
import dev.pergola.soak.gate.raw.Checkout;
import dev.pergola.soak.gate.raw.Digests;
import dev.pergola.soak.gate.raw.Evidence;
import dev.pergola.soak.gate.raw.RawFile;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.verdict.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The folder of one run: its raw files, their digests, and the report and the page that follow from them. */
record RunFolder(Path path) {
    /** A report that was computed afresh, and the reasons not to believe the folder. */
    record Evaluation(Report report, List<String> rejections) {}

    private static final int DIFFERENCES_SHOWN = 10;

    Path report() {
        return path.resolve("report.json");
    }

    Path page() {
        return path.resolve("index.html");
    }

    boolean isUnused() throws IOException {
        if (!Files.isDirectory(path)) {
            return !Files.exists(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.findAny().isEmpty();
        }
    }

    /** A run's output must not make the tree dirty, wherever it is put. */
    static void createIgnored(Path folder) throws IOException {
        if (new RunFolder(folder).isUnused()) {
            Files.writeString(Files.createDirectories(folder).resolve(".gitignore"), "*\n");
        }
    }

    /** Writes all that follows from the raw files. */
    Report seal() throws IOException {
        Digests digests = Digests.ofRawFilesIn(path);
        digests.recordIn(path);
        Evidence evidence = Evidence.read(RawFiles.under(path));
        Report report = Report.of(evidence, digests);
        Files.writeString(
                report(), RawFile.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(report) + "\n");
        Files.writeString(page(), Page.of(report, evidence));
        return report;
    }

    /** Changes nothing. The checkout is that of the code which evaluates, and so holds the limits. */
    Evaluation evaluate(Checkout evaluator) throws IOException {
        Digests digests = Digests.ofRawFilesIn(path);
        List<String> rejections = new ArrayList<>(digests.changesSince(Digests.recordedIn(path)));
        Evidence evidence;
        try {
            evidence = Evidence.read(RawFiles.under(path));
        } catch (IOException e) {
            rejections.add(e.getMessage());
            throw new IOException(String.join("\n", rejections), e);
        }
        Report report = Report.of(evidence, digests);
        List<String> differences = new ArrayList<>();
        compare(
                "",
                RawFile.JSON.readTree(report().toFile()),
                RawFile.JSON.readTree(RawFile.JSON.writeValueAsString(report)),
                differences);
        rejections.addAll(differences.subList(0, Math.min(differences.size(), DIFFERENCES_SHOWN)));
        if (!Files.readString(page()).equals(Page.of(report, evidence))) {
            rejections.add("index.html is not the page of these raw files.");
        }
        if (!evaluator.changes().isEmpty()) {
            rejections.add("This tree is dirty (" + evaluator.changes().get(0).strip()
                    + "), so its limits may not be the commit's. Commit or stash the changes.");
        }
        if (report.commit() != null && !report.commit().equals(evaluator.commit())) {
            rejections.add("The run is of commit " + report.commit() + ". Check that out to evaluate it.");
        }
        return new Evaluation(report, rejections);
    }

    private static void compare(String place, JsonNode stated, JsonNode computed, List<String> differences) {
        if (stated.equals(computed)) {
            return;
        }
        if (stated.isObject() && computed.isObject()) {
            TreeSet<String> names = new TreeSet<>();
            stated.fieldNames().forEachRemaining(names::add);
            computed.fieldNames().forEachRemaining(names::add);
            names.forEach(name -> compare(place + "/" + name, stated.path(name), computed.path(name), differences));
        } else if (stated.isArray() && computed.isArray() && stated.size() == computed.size()) {
            for (int i = 0; i < stated.size(); i++) {
                compare(place + "/" + i, stated.get(i), computed.get(i), differences);
            }
        } else {
            differences.add("report.json has " + brief(stated) + " at " + place + ", where the raw files give "
                    + brief(computed) + ".");
        }
    }

    private static String brief(JsonNode value) {
        return value.isMissingNode() ? "nothing" : value.isContainerNode() ? value.size() + " items" : value.toString();
    }
}
