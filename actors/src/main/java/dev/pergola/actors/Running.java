package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A bounded set of what has been handed to actors and not yet answered. A message to an actor that has stopped is lost,
 * so whoever closes the set answers what is left in it. Thread-safe.
 */
final class Running<T> {
    private final Set<T> members = new HashSet<>();
    private final int limit;
    private final String whenFull;
    private @Nullable CodedException refusal;

    Running(int limit, String whenFull) {
        this.limit = limit;
        this.whenFull = whenFull;
    }

    /** Throws {@code overloaded}, or the reason that the set was closed. */
    synchronized void add(T member) {
        if (refusal == null && members.size() >= limit) {
            throw new CodedException(ErrorCode.OVERLOADED, whenFull);
        }
        addBeyondLimit(member);
    }

    synchronized void addBeyondLimit(T member) {
        if (refusal != null) {
            throw new CodedException(refusal.code(), String.valueOf(refusal.getMessage()));
        }
        members.add(member);
    }

    synchronized void remove(T member) {
        members.remove(member);
    }

    synchronized int size() {
        return members.size();
    }

    /** Refuses new members from now on, for the first reason given, and returns those that are in. */
    synchronized List<T> close(CodedException reason) {
        if (refusal == null) {
            refusal = reason;
        }
        return List.copyOf(members);
    }
}
