package dev.pergola.soak.crash;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.actors.journal.Journal;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/**
 * The process that is killed. Its arguments are the folder, each worker's next step, and the chores. It prints a line
 * after each acknowledgement, for the {@link Ledger}, and ends when its input does.
 */
public final class Victim {
    private static final int COMMITS_BEFORE_CHORES = 12;
    private static final int KEYS_FOR_ONE_LOST = 7;

    private Victim() {}

    public static void main(String[] arguments) throws InterruptedException {
        ChildJvm.endWithParentOrFailure();
        Path folder = Path.of(arguments[0]);
        List<Chore> chores = Stream.of(arguments)
                .skip(1 + Workload.WORKERS)
                .map(Chore::valueOf)
                .toList();
        if (chores.contains(Chore.DAMAGE)) {
            damageSpareGraph(folder);
        }
        Pergola db = Pergola.open(folder);
        CountDownLatch commits = new CountDownLatch(COMMITS_BEFORE_CHORES);
        for (int number = 0; number < Workload.WORKERS; number++) {
            int worker = number;
            new Thread(() -> work(db, worker, Long.parseLong(arguments[1 + worker]), commits)).start();
        }
        commits.await();
        for (Chore chore : chores) {
            System.out.println("begin " + chore);
            chore.run(db, folder);
            System.out.println("end " + chore);
        }
        // The workers end if a chore closes the database, and the process must not.
        Thread.currentThread().join();
    }

    private static void work(Pergola db, int worker, long first, CountDownLatch commits) {
        for (long step = first; ; ) {
            try {
                Result result = Workload.take(db, worker, step);
                StringBuilder line = new StringBuilder(
                        "commit " + worker + " " + step + " " + result.summary().sequence());
                for (Row made : result.rows()) {
                    line.append(' ').append(made.getLong(0)).append(' ').append(made.getLong(1));
                }
                System.out.println(line);
                commits.countDown();
                step++;
            } catch (PergolaException e) {
                if (e.errorCode() == ErrorCode.DATABASE_CLOSED) {
                    return;
                } else if (!e.retryable()) {
                    throw e;
                }
            }
        }
    }

    /** Not while a repair is unfinished, since that may already have passed the keys. */
    private static void damageSpareGraph(Path path) {
        try (DatabaseFolder folder = DatabaseFolder.openExisting(path)) {
            if (!Journal.unfinishedJobs(folder.journal()).isEmpty()) {
                return;
            }
            Keyspace keys = folder.generation(Workload.SPARE).open();
            KeyBatch lost = new KeyBatch();
            int seen = 0;
            try (KeyView view = keys.view()) {
                for (byte family : new byte[] {Keys.IN, Keys.OUT, Keys.LABEL}) {
                    for (KeyValue entry : view.family(family)) {
                        if (seen++ % KEYS_FOR_ONE_LOST == 0) {
                            lost.delete(entry.key());
                        }
                    }
                }
            }
            keys.write(lost);
        }
    }
}
