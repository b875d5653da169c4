package dev.pergola.soak.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** A square of {@code Place {id}}, numbered row by row, with a {@code ROAD {weight}} each way between neighbours. */
public record GridGraph(int side, long seed) implements Dataset {
    private static final int LEAST_WEIGHT = 10;
    private static final Vertices PLACES = new Vertices("places.csv", List.of("Place"));
    private static final Edges ROADS = new Edges("roads.csv", "ROAD", PLACES, PLACES);

    public GridGraph {
        if (side < 2 || side > 40_000) {
            throw new IllegalArgumentException("A grid's side is from 2 to 40,000.");
        }
    }

    /** No route between the two is cheaper than this. */
    public double leastCost(int from, int to) {
        return (double) LEAST_WEIGHT * (Math.abs(from / side - to / side) + Math.abs(from % side - to % side));
    }

    @Override
    public String name() {
        return "grid-" + side + "-" + Long.toHexString(seed);
    }

    @Override
    public int vertices() {
        return side * side;
    }

    @Override
    public List<Vertices> vertexFiles() {
        return List.of(PLACES);
    }

    @Override
    public List<Edges> edgeFiles() {
        return List.of(ROADS);
    }

    @Override
    public long write(Path folder) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Writer places = Files.newBufferedWriter(folder.resolve(PLACES.file()));
                Writer roads = Files.newBufferedWriter(folder.resolve(ROADS.file()))) {
            places.write("id:ID\n");
            roads.write(":START_ID,:END_ID,weight:int\n");
            for (int id = 0; id < vertices(); id++) {
                places.write(id + "\n");
                for (int other : new int[] {id - side, id % side == 0 ? -1 : id - 1}) {
                    if (other >= 0) {
                        roads.write(id + "," + other + "," + random.nextInt(LEAST_WEIGHT, 2 * LEAST_WEIGHT) + "\n");
                        roads.write(other + "," + id + "," + random.nextInt(LEAST_WEIGHT, 2 * LEAST_WEIGHT) + "\n");
                    }
                }
            }
        }
        return 4L * side * (side - 1);
    }
}
