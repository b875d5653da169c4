package dev.pergola.soak.search;

import dev.pergola.Pergola;
import dev.pergola.soak.child.ChildJvm;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The process that is killed. Each of its threads revises documents of its own, prints each document and revision once
 * it is acknowledged, and searches for it at once. A wrong answer ends the process with status 1.
 */
public final class SearchVictim {
    private static final int WRITERS = 2;

    /** Most commits change one document. Some change more than a search reads without waiting for the index. */
    private static final int[] DOCUMENTS_PER_COMMIT = {1, 1, 1, 1, 1, 1, 3, 20, 290};

    private SearchVictim() {}

    /** The database, and a seed. It ends by itself when its standard input does. */
    public static void main(String[] arguments) {
        ChildJvm.endWithParentOrFailure();
        Pergola db = Pergola.open(Path.of(arguments[0]));
        long[] revisions = Revisions.current(db);
        for (int writer = 0; writer < WRITERS; writer++) {
            int own = writer;
            Random random = new Random(Long.parseLong(arguments[1]) + own);
            new Thread(() -> revise(db, revisions, own, random)).start();
        }
    }

    private static void revise(Pergola db, long[] revisions, int writer, Random random) {
        while (true) {
            int[] ids = random.ints(0, Revisions.DOCUMENTS / WRITERS)
                    .distinct()
                    .limit(DOCUMENTS_PER_COMMIT[random.nextInt(DOCUMENTS_PER_COMMIT.length)])
                    .map(number -> number * WRITERS + writer)
                    .toArray();
            IntStream.of(ids).forEach(id -> revisions[id]++);
            Revisions.write(db, ids, revisions);
            System.out.println(ids[0] + " " + revisions[ids[0]]);
            Revisions.verify(db, ids[0], revisions[ids[0]]);
        }
    }
}
