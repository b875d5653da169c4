package dev.pergola;

import dev.pergola.actors.Database;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.Progress;
import dev.pergola.operations.Settlement;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The approvals of a database in this process. The supplier throws if it is closed or read-only. */
record EmbeddedApprovals(Supplier<Database> database) implements Approvals {
    @Override
    public MaintenanceStep stage(MaintenanceStep.Action action, @Nullable String graph, String actor) {
        return call(desk -> desk.stage(action, graph, actor));
    }

    @Override
    public MaintenanceStep approve(long request, String actor) {
        return call(desk -> desk.approve(request, actor));
    }

    @Override
    public Settlement approve(long request, String actor, Progress progress) {
        return call(desk -> desk.approve(request, actor, progress));
    }

    @Override
    public MaintenanceStep reject(long request, String actor, String reason) {
        return call(desk -> desk.reject(request, actor, reason));
    }

    @Override
    public List<MaintenanceStep> open() {
        return call(Approvals::open);
    }

    @Override
    public List<MaintenanceStep> audit(long after) {
        return call(desk -> desk.audit(after));
    }

    private <T> T call(Function<Approvals, T> action) {
        Database open = database.get();
        return EmbeddedPergola.coded(() -> action.apply(open.approvals()));
    }
}
