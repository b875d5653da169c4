package dev.pergola.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.PergolaException;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs two writes at once. Each gives "ok" or its error's code. */
enum Race {
    /** Both read the same snapshot, and the writer gets them in one group, in this order. */
    IN_ORDER,
    REVERSED,
    /** Both start at the same moment, and nothing steers them. */
    FREE;

    List<String> run(Fixture fixture, Runnable first, Runnable second) throws Exception {
        if (this == FREE) {
            CyclicBarrier start = new CyclicBarrier(2);
            return codesOf(begin(() -> after(start, first)), begin(() -> after(start, second)));
        }
        Runnable release = fixture.holdTheTurn();
        CompletableFuture<?> early = begin(this == IN_ORDER ? first : second);
        Fixture.await(() -> fixture.waitingCommits() == 1 || early.isDone());
        CompletableFuture<?> late = begin(this == IN_ORDER ? second : first);
        Fixture.await(() -> fixture.waitingCommits() == 2 || early.isDone() || late.isDone());
        assertThat(fixture.waitingCommits()).as("writes that wait to commit").isEqualTo(2);
        release.run();
        return this == IN_ORDER ? codesOf(early, late) : codesOf(late, early);
    }

    /** Runs the action on so many threads at once, with each thread's number, and fails if one of them does. */
    static void onThreads(int threads, IntConsumer action) {
        CyclicBarrier start = new CyclicBarrier(threads);
        List<CompletableFuture<?>> runs = IntStream.range(0, threads)
                .<CompletableFuture<?>>mapToObj(thread -> begin(() -> after(start, () -> action.accept(thread))))
                .toList();
        runs.forEach(CompletableFuture::join);
    }

    static CompletableFuture<?> begin(Runnable write) {
        return CompletableFuture.runAsync(write, Background.UNBOUNDED);
    }

    private static void after(CyclicBarrier start, Runnable write) {
        try {
            start.await();
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new AssertionError(e);
        }
        write.run();
    }

    private static List<String> codesOf(CompletableFuture<?>... writes) {
        return Stream.of(writes)
                .map(write -> write.handle((done, error) -> error == null ? "ok" : codeOf(error.getCause()))
                        .join())
                .toList();
    }

    private static String codeOf(Throwable error) {
        return error instanceof PergolaException coded ? coded.code() : error.toString();
    }
}
