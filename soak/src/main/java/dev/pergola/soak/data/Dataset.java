package dev.pergola.soak.data;

import dev.pergola.soak.journey.Draws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A generated graph. Every vertex has an {@code id}, unique within each of its labels. */
public sealed interface Dataset permits PeopleGraph, ForumGraph, GridGraph, CompanyTables {
    long DEFAULT_SEED = Draws.SEED;

    /** A file of vertices. The first label names their ID space. */
    record Vertices(String file, List<String> labels) {}

    /** A file of edges between the vertices of two files. */
    record Edges(String file, String label, Vertices source, Vertices target) {}

    /** The inverse of {@link #name}. */
    static Dataset named(String name) {
        String[] parts = name.split("-", -1);
        int size = Integer.parseInt(parts[1]);
        long seed = Long.parseUnsignedLong(parts[parts.length - 1], 16);
        return switch (parts[0]) {
            case "social" -> new SocialGraph(size, Long.parseLong(parts[2]), seed);
            case "wide" -> new WideGraph(size, Long.parseLong(parts[2]), seed);
            case "forum" -> new ForumGraph(size, seed);
            case "tables" -> new CompanyTables(size, seed);
            case "grid" -> new GridGraph(size, seed);
            default -> throw new IllegalArgumentException("No dataset is named " + name);
        };
    }

    /** Its kind, size and seed, fit for a folder's name. */
    String name();

    long seed();

    /** The first file's vertices have the numbers below this. */
    int vertices();

    /** The {@code id} of the first file's vertex with this number. */
    default Object key(long number) {
        return number;
    }

    List<Vertices> vertexFiles();

    List<Edges> edgeFiles();

    /** Writes every file into a folder, and returns the number of edges. */
    long write(Path folder) throws IOException;

    /** The same, unless the folder has them. The number's file is written last, and so marks the data as whole. */
    default long writeOnce(Path folder) throws IOException {
        Path edges = folder.resolve("edge-count");
        if (!Files.exists(edges)) {
            System.err.println("Generating the graph in " + folder);
            Files.writeString(edges, String.valueOf(write(Files.createDirectories(folder))));
        }
        return Long.parseLong(Files.readString(edges));
    }
}
