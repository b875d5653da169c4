package dev.pergola.soak.bench;

import dev.pergola.soak.data.CompanyTables;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.ForumGraph;
import dev.pergola.soak.data.GridGraph;
import dev.pergola.soak.data.PeopleOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command for each generated graph. */
public final class Benchmarks {
    private Benchmarks() {}

    /** Short and long reads, commits, import and opening. */
    @Command(name = "bench", description = "Times Pergola beside Neo4j and Kuzu on a generated graph of people.")
    public static final class Social extends Comparison {
        @Mixin
        private PeopleOptions people = new PeopleOptions();

        @Override
        Dataset dataset(long seed) {
            return people.graph(seed);
        }
    }

    /** Counts of large patterns. */
    @Command(name = "lsqb", description = "Times the nine LSQB queries beside Neo4j and Kuzu on a generated graph.")
    public static final class Subgraphs extends Comparison {
        @Option(names = "--people", description = "The number of people, each of whom brings about 1,200 edges.")
        private int people = 2600;

        @Override
        Dataset dataset(long seed) {
            return new ForumGraph(people, seed);
        }
    }

    /** SQL, and patterns through a mapping. */
    @Command(name = "tables", description = "Times SQL and SQL/PGQ beside H2 on generated tables.")
    public static final class Tables extends Comparison {
        @Option(names = "--people", description = "The number of people, each of whom brings ten rows of edge tables.")
        private int people = 1_000_000;

        /** H2's cache needs this heap. Unless it is touched first, the first rows time the kernel's page faults. */
        public Tables() {
            heap = "8g";
            jvmOptions.add("-XX:+AlwaysPreTouch");
        }

        @Override
        Dataset dataset(long seed) {
            return new CompanyTables(people, seed);
        }
    }

    /** Weighted shortest paths. */
    @Command(name = "routes", description = "Times weighted shortest paths beside JGraphT on a generated grid.")
    public static final class Routes extends Comparison {
        @Option(names = "--side", description = "The number of vertices along a side.")
        private int side = 1000;

        @Override
        Dataset dataset(long seed) {
            return new GridGraph(side, seed);
        }
    }
}
