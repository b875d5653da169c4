package dev.pergola;

import dev.pergola.actors.Call;
import dev.pergola.actors.Failures;
import dev.pergola.actors.Script;

/** The statements of a script in this process. */
final class EmbeddedSteps implements Steps {
    private final Script script;
    private int position;
    private boolean closed;

    EmbeddedSteps(Script script) {
        this.script = script;
    }

    @Override
    public boolean hasNext() {
        return !closed && (position == 0 || position < EmbeddedPergola.coded(script::size));
    }

    @Override
    public Rows next() {
        return new EmbeddedRows(call());
    }

    @Override
    public AsyncRows nextAsync() {
        return EmbeddedStatements.batchesOf(this::call);
    }

    @Override
    public void close() {
        closed = true;
    }

    private Call call() {
        if (!hasNext()) {
            throw new PergolaException(Failures.noStatementLeft());
        }
        return script.statement(position++);
    }
}
