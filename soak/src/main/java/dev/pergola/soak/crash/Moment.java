package dev.pergola.soak.crash;

/** When the child is killed, counted from the call at a {@link Breakpoint}. */
sealed interface Moment {
    enum InJava implements Moment {
        ENTRY,
        RETURN,
        /** At a random time within the next milliseconds. */
        SOON
    }

    /**
     * On entering a system call, which is then not made. The count is of one call by one thread.
     *
     * @param names as strace takes them
     * @param alone whether the other Java threads are held, since they would make such calls too
     */
    record SystemCall(String names, int first, int last, boolean alone) implements Moment {
        SystemCall withOthersHeld() {
            return new SystemCall(names, first, last, true);
        }
    }

    static SystemCall sync(int first, int last) {
        return new SystemCall("msync,fdatasync", first, last, false);
    }

    static SystemCall unlink(int last) {
        return new SystemCall("/^unlink", 1, last, false);
    }

    static SystemCall rename() {
        return new SystemCall("/^rename", 1, 1, false);
    }
}
