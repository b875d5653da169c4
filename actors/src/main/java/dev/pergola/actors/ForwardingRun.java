package dev.pergola.actors;

/** Another run, to which a subclass adds a duty. */
abstract class ForwardingRun implements TaskRun {
    private final TaskRun run;

    ForwardingRun(TaskRun run) {
        this.run = run;
    }

    @Override
    public Step advance(long nanos) {
        return run.advance(nanos);
    }

    @Override
    public void cancel() {
        run.cancel();
    }

    @Override
    public void close() {
        run.close();
    }
}
