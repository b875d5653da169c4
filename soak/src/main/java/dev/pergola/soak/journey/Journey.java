package dev.pergola.soak.journey;

import dev.pergola.Pergola;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One workload from end to end. It holds no state, and all that it makes is a function of the tier and the seed. */
public interface Journey {
    /** One lower-case word. */
    String name();

    /** Rises whenever the files, the indexes or the inputs change, so that nothing stale is taken from a cache. */
    int version();

    /** Writes the data into a folder that exists. */
    void write(Tier tier, Path folder) throws IOException;

    /** Loads what {@link #write} wrote into an empty database, with its indexes. */
    void load(Pergola database, Path folder);

    /** Where the number of the last change is stored. */
    Progress progress();

    List<Query> queries();

    /** Cheap to make, and small in memory: it runs in the process that is measured. */
    Updates updates(Tier tier);

    /** The data before any change, in arrays. It takes seconds and hundreds of megabytes at the largest tier. */
    Oracle oracle(Tier tier);

    default Query query(String id) {
        return queries().stream()
                .filter(query -> query.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The journey " + name() + " has no query " + id));
    }
}
