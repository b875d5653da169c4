package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that run as one transaction, and are all known beforehand, so that they can be run again.
 *
 * @param commits false if it ends in a rollback
 * @param result makes the call's next output from those of the tasks
 */
record Unit(
        List<Task> tasks,
        boolean commits,
        @Nullable RequestId requestId,
        Budget budget,
        Function<List<Output>, Output> result) {
    static Unit of(Task task, @Nullable RequestId requestId, Budget budget) {
        return new Unit(List.of(task), true, requestId, budget, outputs -> outputs.get(0));
    }

    /** Whether it may store something. */
    boolean writes() {
        for (int i = 0; commits && i < tasks.size(); i++) {
            if (tasks.get(i).writes()) {
                return true;
            }
        }
        return false;
    }
}
