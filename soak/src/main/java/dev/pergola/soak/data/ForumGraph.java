package dev.pergola.soak.data;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * People, forums, messages, tags and places, with the labels of LDBC's Labelled Subgraph Query Benchmark and about 1,200
 * edges for each person. Popularity is skewed everywhere. Most acquaintances live near each other, which gives
 * triangles within a country. No two edges of a label join the same vertices, and nobody knows themselves.
 */
public record ForumGraph(int people, long seed) implements Dataset {
    private static final Vertices PERSON = vertices("Person");
    private static final Vertices COUNTRY = vertices("Country");
    private static final Vertices CITY = vertices("City");
    private static final Vertices TAG_CLASS = vertices("TagClass");
    private static final Vertices TAG = vertices("Tag");
    private static final Vertices FORUM = vertices("Forum");
    private static final Vertices POST = vertices("Post", "Message");
    private static final Vertices COMMENT = vertices("Comment", "Message");
    private static final List<Vertices> ALL = List.of(PERSON, COUNTRY, CITY, TAG_CLASS, TAG, FORUM, POST, COMMENT);
    private static final int NEIGHBOURHOOD = 40;

    /** Draws one end of the edge with this number, given the other end if that is drawn first. */
    private interface End {
        int draw(SplittableRandom random, int number, int source);
    }

    private record Relation(Edges file, double count, End source, End target) {}

    public ForumGraph {
        if (people < 10 || people > 1_000_000) {
            throw new IllegalArgumentException("A forum graph has from 10 to 1,000,000 people.");
        }
    }

    @Override
    public String name() {
        return "forum-" + people + "-" + Long.toHexString(seed);
    }

    @Override
    public int vertices() {
        return people;
    }

    @Override
    public List<Vertices> vertexFiles() {
        return ALL;
    }

    @Override
    public List<Edges> edgeFiles() {
        return relations().stream().map(Relation::file).toList();
    }

    @Override
    public long write(Path folder) throws IOException {
        for (Vertices file : ALL) {
            try (Writer out = Files.newBufferedWriter(folder.resolve(file.file()))) {
                out.write("id:ID(" + file.labels().get(0) + ")\n");
                for (int i = 0; i < size(file); i++) {
                    out.write(id(file, i) + "\n");
                }
            }
        }
        SplittableRandom random = new SplittableRandom(seed);
        long edges = 0;
        for (Relation relation : relations()) {
            edges += write(relation, random, folder);
        }
        return edges;
    }

    private int write(Relation relation, SplittableRandom random, Path folder) throws IOException {
        Vertices from = relation.file.source();
        Vertices to = relation.file.target();
        LongSet written = new LongOpenHashSet();
        try (Writer out = Files.newBufferedWriter(folder.resolve(relation.file.file()))) {
            out.write(":START_ID(" + from.labels().get(0) + "),:END_ID("
                    + to.labels().get(0) + ")\n");
            for (int number = 0; number < relation.count; number++) {
                long source = id(from, relation.source.draw(random, number, 0));
                long target = id(to, relation.target.draw(random, number, (int) (source - id(from, 0))));
                boolean reversed = from.equals(to) && written.contains(target << 32 | source);
                if (!(from.equals(to) && source == target) && !reversed && written.add(source << 32 | target)) {
                    out.write(source + "," + target + "\n");
                }
            }
        }
        return written.size();
    }

    private List<Relation> relations() {
        End each = (random, number, source) -> number;
        End nearOrPopular = (random, number, source) -> random.nextInt(3) > 0
                ? (source + random.nextInt(1, NEIGHBOURHOOD)) % people
                : popular(PERSON).draw(random, number, source);
        int repliesToPosts = size(COMMENT) / 2;
        List<Relation> all = new ArrayList<>(List.of(
                relation(CITY, "isPartOf", COUNTRY, size(CITY), each, block(CITY, COUNTRY)),
                relation(PERSON, "isLocatedIn", CITY, people, each, block(PERSON, CITY)),
                relation(TAG, "hasType", TAG_CLASS, size(TAG), each, popular(TAG_CLASS)),
                relation(PERSON, "knows", PERSON, 11.0 * people, popular(PERSON), nearOrPopular),
                relation(PERSON, "hasInterest", TAG, 23.0 * people, any(PERSON), popular(TAG)),
                relation(FORUM, "hasMember", PERSON, 160.0 * people, popular(FORUM), popular(PERSON)),
                relation(FORUM, "containerOf", POST, size(POST), any(FORUM), each),
                relation(COMMENT, "replyOf", POST, repliesToPosts, each, popular(POST)),
                relation(
                        COMMENT,
                        "replyOf",
                        COMMENT,
                        size(COMMENT) - repliesToPosts,
                        (random, number, source) -> repliesToPosts + number,
                        (random, number, source) -> random.nextInt(source)),
                relation(POST, "hasTag", TAG, 0.35 * size(POST), popular(POST), popular(TAG)),
                relation(COMMENT, "hasTag", TAG, 1.15 * size(COMMENT), any(COMMENT), popular(TAG))));
        for (Vertices message : List.of(POST, COMMENT)) {
            all.add(relation(message, "hasCreator", PERSON, size(message), each, popular(PERSON)));
            all.add(relation(message, "isLocatedIn", COUNTRY, size(message), each, popular(COUNTRY)));
            all.add(relation(PERSON, "likes", message, 60.0 * people, popular(PERSON), popular(message)));
        }
        return all;
    }

    private int size(Vertices file) {
        return switch (file.labels().get(0)) {
            case "Country" -> Math.min(111, people / 10);
            case "City" -> Math.min(1343, people / 2);
            case "TagClass" -> 71;
            case "Tag" -> 16_080;
            case "Forum" -> 10 * people;
            case "Post" -> 100 * people;
            case "Comment" -> 130 * people;
            default -> people;
        };
    }

    /** Comments are numbered after posts, so that IDs are unique among messages too. */
    private long id(Vertices file, int position) {
        return (long) position + (file.equals(COMMENT) ? size(POST) : 0);
    }

    private End any(Vertices file) {
        int size = size(file);
        return (random, number, source) -> random.nextInt(size);
    }

    /** The chance falls with the cube root of a rank. Ranks are spread over the IDs by a large prime. */
    private End popular(Vertices file) {
        int size = size(file);
        return (random, number, source) ->
                (int) (((long) (size * Math.pow(random.nextDouble(), 1.5))) * Integer.MAX_VALUE % size);
    }

    /** Neighbouring sources share a target. */
    private End block(Vertices from, Vertices to) {
        return (random, number, source) -> (int) ((long) source * size(to) / size(from));
    }

    private static Relation relation(Vertices from, String label, Vertices to, double count, End source, End target) {
        String file = from.labels().get(0) + "_" + label + "_" + to.labels().get(0) + ".csv";
        return new Relation(new Edges(file, label, from, to), count, source, target);
    }

    private static Vertices vertices(String... labels) {
        return new Vertices(labels[0] + ".csv", List.of(labels));
    }
}
