package dev.pergola.query.budget;

import dev.pergola.storage.error.CodedException;

/** A {@link Meter}'s refusal, with the part of the budget that ran out. */
public final class OverBudget extends CodedException {
    private static final long serialVersionUID = 1L;

    private final Limit limit;

    OverBudget(Limit limit, String message) {
        super(limit.errorCode(), message);
        this.limit = limit;
    }

    public Limit limit() {
        return limit;
    }
}
