package dev.pergola.soak.journey.social;

import dev.pergola.soak.journey.CsvFile;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Link;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * People in two tenants, with no edge between the two. The village is the same at every tier and never changes; its
 * first people form the awkward shapes. The city is all the rest, with power-law degrees and one supernode.
 */
record Network(Tier tier) {
    static final String PERSONS = "persons.csv";
    static final String LINKS = "links.csv";
    static final String KNOWS = "KNOWS";
    static final String FOLLOWS = "FOLLOWS";
    static final String BLOCKS = "BLOCKS";

    static final int VILLAGERS = 1_000;
    static final int VILLAGE_LINKS = 10_000;

    /** The people below this have only the edges of {@link #SHAPES}. */
    static final int SHAPED = 16;

    /**
     * A self-loop, parallel edges and two cycles among 0, 1 and 2; a sink, 3; a chain of 7 edges from 5 to 12; a diamond
     * from 13 to 15, whose sides tie; and 4, whose one edge is neither KNOWS nor FOLLOWS.
     */
    private static final int[][] SHAPES = {
        {0, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 2}, {2, 0}, {2, 3}, {5, 6}, {6, 7}, {7, 8},
        {8, 9}, {9, 10}, {10, 11}, {11, 12}, {13, 14}, {13, 12}, {14, 15}, {12, 15}, {14, 14}, {3, 4}
    };

    private static final int LINKS_PER_SUPERNODE_LINK = 100;
    private static final Instant FOUNDING = Instant.parse("2015-01-01T00:00:00Z");
    private static final int SECONDS_IN_TEN_YEARS = 315_360_000;

    record Person(long id, String tenant, String country, boolean active, String createdAt) {
        Map<String, Object> properties() {
            return Map.of("id", id, "tenant", tenant, "country", country, "active", active, "createdAt", createdAt);
        }
    }

    static Person person(int id) {
        RandomGenerator random = Draws.of("person", id);
        return new Person(
                id,
                id < VILLAGERS ? "village" : "city",
                Draws.country(random),
                random.nextInt(10) < 7,
                FOUNDING.plusSeconds(random.nextInt(SECONDS_IN_TEN_YEARS)).toString());
    }

    /** Of 20 edges, 13 are KNOWS, 6 are FOLLOWS and 1 is BLOCKS. */
    static String label(long link) {
        long place = link % 20;
        return place < 13 ? KNOWS : place < 19 ? FOLLOWS : BLOCKS;
    }

    /** Any number has a link: those from the tier's count on are the writer's. */
    Link link(long id) {
        RandomGenerator random = Draws.of("link", id);
        int weight = random.nextInt(1, 101);
        if (id < SHAPES.length) {
            return new Link(id, SHAPES[(int) id][0], SHAPES[(int) id][1], label(id), weight);
        }
        int first = id < VILLAGE_LINKS ? SHAPED : VILLAGERS;
        int count = (id < VILLAGE_LINKS ? VILLAGERS : tier.vertices()) - first;
        int source = id % LINKS_PER_SUPERNODE_LINK == 0 ? Draws.scatter(0, count) : Draws.popular(random, count);
        return new Link(id, first + source, first + Draws.popular(random, count), label(id), weight);
    }

    int supernode() {
        return link(VILLAGE_LINKS).source();
    }

    void write(Path folder) throws IOException {
        try (CsvFile out =
                new CsvFile(folder.resolve(PERSONS), "id:ID,tenant,country,active:boolean,createdAt:datetime")) {
            for (int id = 0; id < tier.vertices(); id++) {
                Person person = person(id);
                out.row(id, person.tenant(), person.country(), person.active(), person.createdAt());
            }
        }
        try (CsvFile out = new CsvFile(folder.resolve(LINKS), ":START_ID,:END_ID,:TYPE,id:long,weight:long")) {
            for (int id = 0; id < tier.edges(); id++) {
                Link link = link(id);
                out.row(link.source(), link.target(), link.label(), id, link.weight());
            }
        }
    }
}
