package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;

/** The statements of a {@link Call}, by position. The defaults are for a single one. */
interface Agenda {
    default int size() {
        return 1;
    }

    /** Whether starting the first statement needs no long parse and nothing from the disk. */
    boolean startsQuickly();

    Outputs start(int position, Delivery delivery);

    /** Whether a later statement is sure to return rows, so that those of this one will not be wanted. */
    default boolean returnsRowsAfter(int position) {
        return false;
    }

    /** Whether the statement has been committed with an earlier one, so that it is too late to cancel it. */
    default boolean isCommitted(int position) {
        return false;
    }

    /** Hears once of the failure that ends the call, and returns the error for the caller. */
    CodedException failed(CodedException error, int position);
}
