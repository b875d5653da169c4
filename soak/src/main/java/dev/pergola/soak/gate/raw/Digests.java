package dev.pergola.soak.gate.raw;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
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
                digests.put(out.toAbsolutePath().relativize(file).toString(), sha256(file));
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

    private static String sha256(Path file) throws IOException {
        try (DigestOutputStream sink =
                new DigestOutputStream(OutputStream.nullOutputStream(), MessageDigest.getInstance("SHA-256"))) {
            Files.copy(file, sink);
            return HexFormat.of().formatHex(sink.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
