package dev.pergola.storage.graph;

import dev.pergola.storage.error.CodedException;

/** What became of one proposal. */
public sealed interface CommitOutcome {
    /** It is on disk, and in every snapshot acquired from now on. */
    record Committed(long sequence) implements CommitOutcome {}

    /** Nothing of it was written, unless the code is {@code commit_outcome_unknown}. */
    record Rejected(CodedException error) implements CommitOutcome {}
}
