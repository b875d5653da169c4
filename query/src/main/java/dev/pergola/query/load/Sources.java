package dev.pergola.query.load;

import dev.pergola.query.load.table.Archive;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.bulk.Findings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files behind a request's paths. Folders are listed, archives are unpacked, and pipes are copied so that they can be read twice. */
final class Sources {
    /** A file, with the option that named it or its folder. Neither is set for one whose content must tell. */
    record Given(
            Source source,
            @Nullable VertexFile asVertices,
            @Nullable EdgeFile asEdges,
            boolean inFolder) {
        /** What its option asks for, or else the given contents. */
        Contents wanted(Contents unnamed) {
            return asVertices != null ? Contents.VERTICES : asEdges != null ? Contents.EDGES : unnamed;
        }

        /** What its option says, beside the path. */
        String naming() {
            return (asVertices == null ? "" : "vertices " + asVertices.labels())
                    + (asEdges == null
                            ? ""
                            : "edges " + Arrays.asList(asEdges.label(), asEdges.sourceLabel(), asEdges.targetLabel()));
        }
    }

    private final ImportRequest request;
    private final Findings findings;
    private final TemporaryFiles temporary;
    private final List<Given> all = new ArrayList<>();
    private final Map<Path, Path> copies = new HashMap<>();
    private final Digests digests;

    /** Throws an {@code import_error} for paths that lead to nothing readable. */
    Sources(ImportRequest request, Findings findings, TemporaryFiles temporary, Digests digests) {
        this.digests = digests;
        this.request = request;
        this.findings = findings;
        this.temporary = temporary;
        request.vertexFiles().forEach(file -> add(file.path(), file, null));
        request.edgeFiles().forEach(file -> add(file.path(), null, file));
        request.graphFiles().forEach(path -> add(path, null, null));
        findings.throwErrors();
        leaveOutCopies();
    }

    List<Given> all() {
        return all;
    }

    /** Whether the file lies in a folder under a name that no graph's file has, and so is never opened. */
    boolean isBystander(Given given) {
        return given.inFolder() && request.format() == null && !Formats.hasKnownExtension(given.source());
    }

    /**
     * A file that is named twice, or lies beside its gzipped copy, would double its edges. Only options can ask for that,
     * by giving it different labels.
     */
    private void leaveOutCopies() {
        Map<String, Long> namesakes = all.stream()
                .collect(Collectors.groupingBy(given -> given.source().unpackedName(), Collectors.counting()));
        Map<String, Given> kept = new HashMap<>();
        all.removeIf(given -> {
            if (isBystander(given) || namesakes.getOrDefault(given.source().unpackedName(), 0L) < 2) {
                return false;
            }
            // Files that options name come first.
            Given original = kept.putIfAbsent(identity(given) + given.naming(), given);
            kept.putIfAbsent(identity(given), given);
            if (original != null) {
                findings.warn(
                        Findings.place(findings.addFile(given.source().name()), 0),
                        "this file is read only once, since "
                                + original.source().name() + " has the same name and content.");
            }
            return original != null;
        });
    }

    /** Equal for files of the same name and content, gzipped or not. */
    private String identity(Given given) {
        return digests.ofContent(given.source()) + given.source().unpackedName() + "\0";
    }

    private void add(Path given, @Nullable VertexFile asVertices, @Nullable EdgeFile asEdges) {
        Path path = request.baseFolder().resolve(given);
        Source source = new Source(given.toString(), String.valueOf(given.getFileName()), path, request.encoding());
        try {
            if (given.equals(ImportRequest.STANDARD_INPUT)) {
                source = new Source("standard input", null, copy(given, request.standardInput()), request.encoding());
            } else if (Files.isDirectory(path)) {
                list(given, path).forEach(file -> all.add(new Given(file, asVertices, asEdges, true)));
                return;
            } else if (!Files.isRegularFile(path)) {
                try (InputStream pipe = Files.newInputStream(path)) {
                    String name = source.extension().isEmpty() ? null : source.fileName();
                    source = new Source(source.name(), name, copy(given, pipe), request.encoding());
                }
            } else if (isRejectsFile(path)) {
                refuse(source.name(), "--rejects would overwrite this file. Name another for the rejected rows.");
            }
            List<Source> packed = Archive.unpack(source, temporary).orElse(null);
            if (packed == null) {
                all.add(new Given(source, asVertices, asEdges, false));
            } else if (packed.isEmpty()) {
                refuse(source.name(), "the archive holds no files.");
            } else {
                packed.forEach(file -> all.add(new Given(file, asVertices, asEdges, true)));
            }
        } catch (UnreadableTable fault) {
            refuse(source.name(), fault.problem());
        } catch (IOException e) {
            refuse(source.name(), source.unreadable(e).problem());
        }
    }

    private Path copy(Path given, InputStream content) throws IOException {
        Path copy = copies.get(given);
        if (copy == null) {
            copy = temporary.copyOf(content);
            copies.put(given, copy);
        }
        return copy;
    }

    private List<Source> list(Path given, Path folder) throws IOException {
        List<Source> files = new ArrayList<>();
        for (Path inner : filesIn(folder)) {
            Path file = folder.resolve(inner);
            Source source = new Source(
                    given.resolve(inner).toString(), String.valueOf(inner.getFileName()), file, request.encoding());
            if (isRejectsFile(file)) {
                refuse(source.name(), "--rejects would overwrite this file. Name one outside the folder.");
            } else {
                files.add(source);
            }
        }
        if (files.isEmpty()) {
            refuse(given.toString(), "the folder holds no files.");
        }
        return files;
    }

    static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return walk.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .filter(inner -> !Source.isHidden(inner.toString()))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(String.valueOf(e.getCause()), e);
        }
    }

    private boolean isRejectsFile(Path path) throws IOException {
        Path rejects = request.rejects() == null ? null : request.baseFolder().resolve(request.rejects());
        return rejects != null && Files.exists(rejects) && Files.isSameFile(rejects, path);
    }

    private void refuse(String name, String problem) {
        findings.error(Findings.place(findings.addFile(name), 0), problem);
    }
}
