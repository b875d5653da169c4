package dev.pergola.soak.crash;

import static dev.pergola.soak.child.ProcessMemory.liveHeap;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.soak.child.ChildJvm;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The process whose algorithm job is killed. Its arguments are the folder and the request as JSON; a third has it
 * measure its heap. It prints {@code started}, and at the end {@code done} and the number of checkpoints.
 */
public final class JobVictim {
    /** Small, so that pages do not hide what the job holds. */
    private static final long MEASURED_CACHE_BYTES = 1 << 20;

    private JobVictim() {}

    public static void main(String[] arguments) {
        ChildJvm.endWithParentOrFailure();
        AlgorithmJob job = AlgorithmJob.fromMap(
                (Map<?, ?>) Objects.requireNonNull(JsonValueReader.PLAIN.readOrText(arguments[1], "The request")));
        boolean measures = arguments.length > 2;
        Settings settings = measures ? Settings.DEFAULT.withCacheBytes(MEASURED_CACHE_BYTES) : Settings.DEFAULT;
        try (Pergola db = Pergola.open(Path.of(arguments[0]), settings)) {
            db.jobs().start(job);
            System.out.println("started");
            JobStatus done = measures ? measure(db, job) : db.jobs().await(job.operationId());
            System.out.println(
                    "done " + done.checkpoints() + " " + done.result().get("peakMemoryBytes"));
        }
    }

    /**
     * Prints by how much the live heap, sampled ten times a second, is higher during each algorithm than while the job is
     * paused there, when it holds nothing.
     */
    private static JobStatus measure(Pergola db, AlgorithmJob job) {
        String id = job.operationId();
        Map<String, Long> peaks = new TreeMap<>();
        JobStatus status = db.jobs().pause(id);
        while (!status.isComplete()) {
            Map<String, Long> highest = new TreeMap<>();
            db.jobs().resume(id, status.stage().equals("publishing") ? 64 : 1);
            status = db.jobs()
                    .await(id, (stage, fraction) -> highest.merge(stage.split(" ", 2)[0], liveHeap(), Math::max));
            long resting = liveHeap();
            highest.forEach((stage, bytes) -> peaks.merge(stage, bytes - resting, Math::max));
        }
        peaks.forEach((stage, bytes) -> System.out.println("heap " + stage + " " + bytes));
        return status;
    }
}
