package dev.pergola.query.load.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** A ZIP archive of files, as a CSV export is when it is streamed. Its entries' names never become paths. */
public final class Archive {
    /** How every archive with an entry starts, and so every workbook. */
    public static final String SIGNATURE = "PK\3\4";

    private static final int MAX_FILES = 100_000;

    /** One of these makes an archive a document of Office's or OpenDocument's. */
    private static final List<String> DOCUMENT_PARTS = List.of("[Content_Types].xml", "xl/workbook.xml", "mimetype");

    private Archive() {}

    /** The files that are not hidden, in the order of their names. Empty if the source is no archive of files. */
    public static Optional<List<Source>> unpack(Source source, TemporaryFiles temporary) throws IOException {
        if (source.extension().startsWith("xls")
                || !source.start(SIGNATURE.length()).equals(SIGNATURE)) {
            return Optional.empty();
        }
        try (ZipFile zip = open(source.plainFile(temporary))) {
            if (DOCUMENT_PARTS.stream().anyMatch(part -> zip.getEntry(part) != null)) {
                return Optional.empty();
            }
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry -> !entry.isDirectory() && !Source.isHidden(entry.getName()))
                    .sorted(Comparator.comparing(ZipEntry::getName))
                    .toList();
            requireRoom(entries, temporary);
            List<Source> files = new ArrayList<>();
            for (ZipEntry entry : entries) {
                String name = entry.getName().replace('\0', '_');
                files.add(new Source(
                        source.name() + "/" + name,
                        FilenameUtils.getName(name),
                        copy(zip, entry, temporary),
                        source.encoding()));
            }
            return Optional.of(files);
        }
    }

    private static ZipFile open(Path file) throws IOException {
        try {
            return new ZipFile(file.toFile());
        } catch (ZipException e) {
            throw new UnreadableTable(
                    0,
                    "the archive cannot be opened: " + e.getMessage()
                            + ". If it is damaged or cut short, get it again. If it has"
                            + " a password, names that are not UTF-8 or another method than Deflate, unpack it and import the folder.",
                    e);
        }
    }

    private static void requireRoom(List<? extends ZipEntry> entries, TemporaryFiles temporary) throws IOException {
        if (entries.size() > MAX_FILES) {
            throw new UnreadableTable(0, "the archive is past the limit of " + MAX_FILES + " files. Unpack it.");
        } else if (entries.stream().mapToDouble(ZipEntry::getSize).sum()
                > Files.getFileStore(temporary.create()).getUsableSpace()) {
            throw new UnreadableTable(0, "the archive unpacks to more than the database's disk has free.");
        }
    }

    /** {@link ZipFile} checks neither an entry's size nor its checksum. */
    private static Path copy(ZipFile zip, ZipEntry entry, TemporaryFiles temporary) throws IOException {
        CRC32 checksum = new CRC32();
        try (InputStream content = BoundedInputStream.builder()
                .setInputStream(new CheckedInputStream(zip.getInputStream(entry), checksum))
                .setMaxCount(entry.getSize())
                .get()) {
            Path copy = temporary.copyOf(content);
            if (checksum.getValue() != entry.getCrc()) {
                throw new ZipException("wrong checksum");
            }
            return copy;
        }
    }
}
