package dev.pergola.storage.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.model.NameTable;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text file that lists a backup's other files, and ends with its own digest.
 *
 * @param parts the system keyspace, then the graphs. A part's place gives its file's name, so no text becomes a path.
 */
record BackupManifest(Instant taken, List<Part> parts) {
    static final String FILE = DatabaseFolder.BACKUP_MANIFEST;

    private static final String VERSION = "1";
    private static final long MAX_BYTES = 64 << 20;

    /** Every later format keeps the first line, so that this release can name it. */
    private static final Pattern VERSION_LINE = Pattern.compile("pergola backup ([0-9]{1,9})\n");

    private static final Pattern TAKEN_LINE = Pattern.compile("taken (\\S+)");
    private static final Pattern PART_LINE =
            Pattern.compile("(\\S+) keys ([0-9]{1,18}) bytes ([0-9]{1,18}) sha256 ([0-9a-f]{64})(?: graph (\\S+))?");

    /** @param graph null for the system keyspace */
    record Part(String fileName, @Nullable String graph, KeyFile file) {}

    static String fileName(int place) {
        return place == 0 ? "system.keys" : "graph-" + place + ".keys";
    }

    /** Also checks that the folder has exactly the files listed, at their sizes. */
    static BackupManifest read(Path backup) {
        Path file = backup.resolve(FILE);
        try {
            if (!Files.isRegularFile(file)) {
                throw Files.exists(backup.resolve(fileName(0)))
                        ? BackupErrors.damaged(file, "is missing")
                        : new CodedException(
                                ErrorCode.NOT_FOUND,
                                "There is no backup at " + backup + ". Name a folder that `pergola backup` wrote.");
            }
            if (Files.size(file) > MAX_BYTES) {
                throw BackupErrors.damaged(file, "is too large to be a manifest");
            }
            BackupManifest manifest = parse(file, new String(Files.readAllBytes(file), ISO_8859_1));
            manifest.checkFiles(backup);
            return manifest;
        } catch (IOException e) {
            throw DiskErrors.failed("read", backup, e);
        }
    }

    byte[] toBytes() {
        StringBuilder text = new StringBuilder("pergola backup " + VERSION + "\ntaken " + taken + "\n");
        for (Part part : parts) {
            KeyFile file = part.file();
            text.append(part.fileName() + " keys " + file.keys() + " bytes " + file.bytes() + " sha256 "
                            + file.sha256())
                    .append(part.graph() == null ? "" : " graph " + URLEncoder.encode(part.graph(), UTF_8))
                    .append('\n');
        }
        return withDigest(text.toString()).getBytes(ISO_8859_1);
    }

    BackupSummary summary() {
        return new BackupSummary(
                taken,
                parts.stream().skip(1).map(Part::graph).toList(),
                parts.stream().mapToLong(part -> part.file().keys()).sum(),
                parts.stream().mapToLong(part -> part.file().bytes()).sum());
    }

    private static String withDigest(String body) {
        return body + "sha256 " + KeyFile.hex(KeyFile.newDigest().digest(body.getBytes(ISO_8859_1))) + "\n";
    }

    private static BackupManifest parse(Path file, String text) {
        Matcher version = VERSION_LINE.matcher(text);
        if (version.lookingAt() && !version.group(1).equals(VERSION)) {
            throw new CodedException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    file + " is in backup format " + version.group(1) + ", and this release of Pergola reads only"
                            + " format " + VERSION + ". Use the release that wrote it, or a newer one.");
        }
        String body = text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1);
        List<String> lines = body.lines().toList();
        if (!version.lookingAt() || !text.equals(withDigest(body)) || lines.size() < 3) {
            throw BackupErrors.damaged(file, "is damaged");
        }
        try {
            List<Part> parts = new ArrayList<>();
            for (String line : lines.subList(2, lines.size())) {
                parts.add(parsePart(match(PART_LINE, line), parts.size()));
            }
            BackupManifest manifest = new BackupManifest(
                    Instant.parse(match(TAKEN_LINE, lines.get(1)).group(1)), parts);
            List<String> graphs = manifest.summary().graphs();
            graphs.forEach(NameTable::checkName);
            if (new HashSet<>(graphs).size() < graphs.size()) {
                throw new IllegalArgumentException("a graph is listed twice");
            }
            return manifest;
        } catch (IllegalArgumentException | DateTimeException | CodedException e) {
            throw BackupErrors.damaged(file, "holds a line that no backup has");
        }
    }

    private static Part parsePart(Matcher line, int place) {
        String graph = line.group(5);
        if (!line.group(1).equals(fileName(place)) || (graph == null) != (place == 0)) {
            throw new IllegalArgumentException("a file is out of place");
        }
        return new Part(
                fileName(place),
                graph == null ? null : URLDecoder.decode(graph, UTF_8),
                new KeyFile(Long.parseLong(line.group(2)), Long.parseLong(line.group(3)), line.group(4)));
    }

    private static Matcher match(Pattern pattern, String line) {
        Matcher matcher = pattern.matcher(line);
        if (!matcher.matches()) {
            throw new IllegalArgumentException("an unknown line");
        }
        return matcher;
    }

    private void checkFiles(Path backup) throws IOException {
        Set<String> unlisted = new HashSet<>(DurableFiles.names(backup));
        unlisted.remove(FILE);
        // Looking at a folder on a Mac is enough to put this there.
        unlisted.remove(".DS_Store");
        for (Part part : parts) {
            Path file = backup.resolve(part.fileName());
            if (!Files.isRegularFile(file)) {
                throw BackupErrors.damaged(file, "is missing");
            }
            if (Files.size(file) != part.file().bytes()) {
                throw BackupErrors.damaged(
                        file,
                        "has " + Files.size(file) + " bytes, not " + part.file().bytes());
            }
            unlisted.remove(part.fileName());
        }
        if (!unlisted.isEmpty()) {
            throw new CodedException(
                    ErrorCode.CORRUPT_STORE,
                    backup + " holds " + unlisted.iterator().next() + ", which its manifest does not list. Move it out"
                            + " of the backup.");
        }
    }
}
