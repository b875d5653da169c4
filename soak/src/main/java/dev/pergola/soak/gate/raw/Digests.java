package dev.pergola.soak.gate.raw;

import dev.pergola.soak.journey.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The SHA-256 of each raw file, by its path in the run's folder. On disk it is a file for {@code sha256sum -c}. */
public record Digests(Map<String, String> byFile) {
    private static final String NAME = "SHA256SUMS";
    private static final String GAP = "  ";

    public static Digests ofRawFilesIn(Path out) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(RawFiles.under(out).folder())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                digests.put(out.toAbsolutePath().relativize(file).toString(), Sha256.of(List.of(file)));
            }
        }
        return new Digests(digests);
    }

    public static Digests recordedIn(Path out) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        for (String line : Files.readAllLines(out.resolve(NAME))) {
            String[] parts = line.split(GAP, 2);
            digests.put(parts[parts.length - 1], parts[0]);
        }
        return new Digests(digests);
    }

    public void recordIn(Path out) throws IOException {
        Files.write(
                out.resolve(NAME),
                byFile.entrySet().stream()
                        .map(file -> file.getValue() + GAP + file.getKey())
                        .toList());
    }

    /** A sentence for each file that differs. */
    public List<String> changesSince(Digests recorded) {
        TreeSet<String> files = new TreeSet<>(byFile.keySet());
        files.addAll(recorded.byFile.keySet());
        return files.stream()
                .filter(file -> !byFile.getOrDefault(file, "").equals(recorded.byFile.get(file)))
                .map(file -> file
                        + (!byFile.containsKey(file)
                                ? " is missing."
                                : recorded.byFile.containsKey(file) ? " differs from its digest." : " has no digest."))
                .toList();
    }
}
