package dev.pergola.soak.data;

import dev.pergola.soak.journey.Draws;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * {@code Person {id, active, country}} with IDs from 0, and {@code KNOWS {weight}}. Both ends of an edge are drawn with
 * a chance that falls with the square root of a person's rank, which gives power-law degrees of exponent 3, parallel
 * edges and self-loops. The first in rank is a supernode, the source of one edge in a hundred. Ranks are shuffled among
 * the IDs and edges are in no order, so that no engine gets locality for nothing.
 */
public record SocialGraph(int vertices, long edges, long seed) implements PeopleGraph {
    private static final Vertices PERSONS = new Vertices("persons.csv", List.of("Person"));
    private static final Edges KNOWS = new Edges("knows.csv", "KNOWS", PERSONS, PERSONS);
    private static final int EDGES_PER_SUPERNODE_EDGE = 100;

    public SocialGraph {
        if (vertices < 4 || edges < 1) {
            throw new IllegalArgumentException("A social graph needs at least 4 vertices and 1 edge.");
        }
    }

    @Override
    public String name() {
        return "social-" + vertices + "-" + edges + "-" + Long.toHexString(seed);
    }

    @Override
    public String numberProperty() {
        return "id";
    }

    @Override
    public String numberedEdges() {
        return KNOWS.file();
    }

    @Override
    public List<Vertices> vertexFiles() {
        return List.of(PERSONS);
    }

    @Override
    public List<Edges> edgeFiles() {
        return List.of(KNOWS);
    }

    @Override
    public long write(Path folder) throws IOException {
        writePersons(folder.resolve(PERSONS.file()));
        writeKnows(folder.resolve(KNOWS.file()));
        return edges;
    }

    /** Seven in ten are active, and about three in ten live in DE. The header is that of neo4j-admin. */
    void writePersons(Path file) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("id:ID,active:boolean,country\n");
            for (int id = 0; id < vertices; id++) {
                out.write(id + "," + traits(random) + "\n");
            }
        }
    }

    /** Weights are integers from 1 to 100, so that their sum is the same in any order. */
    void writeKnows(Path file) throws IOException {
        SplittableRandom random = new SplittableRandom(~seed);
        int[] idOfRank = shuffledIds(random, vertices);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(":START_ID,:END_ID,weight:int\n");
            for (long edge = 0; edge < edges; edge++) {
                int source = edge % EDGES_PER_SUPERNODE_EDGE == 0 ? 0 : 1 + Draws.rank(random, vertices - 1);
                int target = Draws.rank(random, vertices);
                out.write(idOfRank[source] + "," + idOfRank[target] + "," + random.nextInt(1, 101) + "\n");
            }
        }
    }

    /** Whether a person is active, and their country. */
    static String traits(SplittableRandom random) {
        return (random.nextInt(10) < 7) + "," + Draws.country(random);
    }

    static int[] shuffledIds(SplittableRandom random, int vertices) {
        int[] ids = new int[vertices];
        for (int id = 0; id < vertices; id++) {
            int other = random.nextInt(id + 1);
            ids[id] = ids[other];
            ids[other] = id;
        }
        return ids;
    }
}
