package dev.pergola.soak.data;

import dev.pergola.soak.journey.Draws;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * All that a {@link SocialGraph} is not. Keys are UUIDs as text. A person has one of 32 further labels, and up to 24
 * properties in about 370 bytes. An edge has one of 16 labels, and four properties. Everyone is the source of equally
 * many edges, give or take one, and targets are drawn evenly.
 */
public record WideGraph(int vertices, long edges, long seed) implements PeopleGraph {
    private static final Vertices PERSONS = new Vertices("persons.csv", List.of("Person"));
    private static final List<Edges> EDGES = Stream.of(
                    "KNOWS",
                    "FOLLOWS",
                    "LIKES",
                    "PAID",
                    "CALLED",
                    "WROTE_TO",
                    "MET",
                    "TRUSTS",
                    "BLOCKED",
                    "INVITED",
                    "RATED",
                    "HIRED",
                    "TAUGHT",
                    "VISITED",
                    "CITED",
                    "OWES")
            .map(label -> new Edges(label + ".csv", label, PERSONS, PERSONS))
            .toList();
    private static final int FURTHER_LABELS = 32;
    private static final String PERSON_HEADER = "id:ID,active:boolean,country,:LABEL,number:long,name,email,phone,"
            + "street,city,postcode,language,employer,title,about,nickname,age:long,joined:long,visits:long,"
            + "points:long,balance:double,latitude:double,longitude:double,verified:boolean,subscribed:boolean\n";

    public WideGraph {
        if (vertices < 4 || edges < 1) {
            throw new IllegalArgumentException("A wide graph needs at least 4 vertices and 1 edge.");
        }
    }

    @Override
    public String name() {
        return "wide-" + vertices + "-" + edges + "-" + Long.toHexString(seed);
    }

    @Override
    public Object key(long number) {
        SplittableRandom bits = new SplittableRandom(number);
        return new UUID(bits.nextLong(), bits.nextLong()).toString();
    }

    @Override
    public String numberProperty() {
        return "number";
    }

    @Override
    public String numberedEdges() {
        return "numbered-edges.csv";
    }

    @Override
    public List<Vertices> vertexFiles() {
        return List.of(PERSONS);
    }

    @Override
    public List<Edges> edgeFiles() {
        return EDGES;
    }

    @Override
    public long write(Path folder) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Writer out = Files.newBufferedWriter(folder.resolve(PERSONS.file()))) {
            out.write(PERSON_HEADER);
            for (int number = 0; number < vertices; number++) {
                out.write(person(number, random));
            }
        }
        writeEdges(folder, random);
        return edges;
    }

    private String person(int number, SplittableRandom random) {
        String name = word(random.nextInt(5000)) + " " + word(random.nextInt(200_000));
        return line(
                key(number),
                SocialGraph.traits(random),
                "Group" + random.nextInt(FURTHER_LABELS),
                number,
                name,
                name.replace(' ', '.') + number + "@example.org",
                "tel:" + random.nextLong(1_000_000_000L, 10_000_000_000L),
                word(random.nextInt(50_000)) + " Street " + random.nextInt(1, 300),
                word(random.nextInt(2000)),
                "P" + random.nextInt(10_000, 100_000),
                word(random.nextInt(20)),
                word(random.nextInt(20_000)) + " Ltd",
                word(random.nextInt(300)),
                words(random, random.nextInt(5, 30)),
                random.nextInt(10) == 0 ? word(random.nextInt(100_000)) : "",
                random.nextInt(18, 90),
                random.nextLong(1_200_000_000L, 1_700_000_000L),
                random.nextInt(5000),
                random.nextInt(1_000_000),
                fraction(random, 100_000),
                fraction(random, 90),
                fraction(random, 180),
                random.nextBoolean(),
                random.nextBoolean());
    }

    /** Sources take their turns in a shuffled order, and an edge's label is drawn, so that no file has locality. */
    private void writeEdges(Path folder, SplittableRandom random) throws IOException {
        int[] sources = SocialGraph.shuffledIds(random, vertices);
        long labelSeed = random.nextLong();
        try (Writer numbered = Files.newBufferedWriter(folder.resolve(numberedEdges()))) {
            numbered.write("source,target,weight\n");
            for (int label = 0; label < EDGES.size(); label++) {
                SplittableRandom labels = new SplittableRandom(labelSeed);
                try (Writer out =
                        Files.newBufferedWriter(folder.resolve(EDGES.get(label).file()))) {
                    out.write(":START_ID,:END_ID,weight:long,since:long,score:double,channel\n");
                    for (long edge = 0; edge < edges; edge++) {
                        if (labels.nextInt(EDGES.size()) == label) {
                            writeEdge(sources[(int) (edge % vertices)], random, out, numbered);
                        }
                    }
                }
            }
        }
    }

    private void writeEdge(int source, SplittableRandom random, Writer out, Writer numbered) throws IOException {
        int target = random.nextInt(vertices);
        int weight = random.nextInt(1, 101);
        int since = random.nextInt(1990, 2030);
        out.write(line(key(source), key(target), weight, since, fraction(random, 10), word(random.nextInt(8))));
        numbered.write(line(source, target, weight));
    }

    private static String line(Object... cells) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            line.add(cell.toString());
        }
        return line.toString();
    }

    /** Never a whole number, which JavaScript could not tell from an integer. */
    private static double fraction(SplittableRandom random, int bound) {
        return (10 * random.nextInt(100 * bound) + 5) / 1000.0;
    }

    private static String words(SplittableRandom random, int count) {
        StringJoiner words = new StringJoiner(" ");
        for (int i = 0; i < count; i++) {
            words.add(word(Draws.rank(random, 30_000)));
        }
        return words.toString();
    }

    /** A different one for each number, of two or more syllables. */
    private static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number + 70; rest > 0; rest /= 70) {
            word.append("bdfgklmnprstvz".charAt(rest % 70 / 5)).append("aeiou".charAt(rest % 5));
        }
        return word.toString();
    }
}
