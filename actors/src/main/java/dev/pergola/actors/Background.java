package dev.pergola.actors;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Daemon threads for what must go on whether or not an ActorSystem is running. They end when idle. */
public final class Background {
    /** For what may block for any length of time, such as an application's callbacks. */
    public static final Executor UNBOUNDED = Executors.newCachedThreadPool(Background::daemon);

    /** For parsing long texts, and for opening and creating graphs, on behalf of callers that must not block. */
    static final Executor PREPARING = bounded(Math.max(4, Runtime.getRuntime().availableProcessors()));

    /** For the short checks that end abandoned transactions and read sessions. */
    static final ScheduledExecutorService ALARMS = alarms();

    private Background() {}

    private static ScheduledExecutorService alarms() {
        ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, Background::daemon);
        alarms.setRemoveOnCancelPolicy(true);
        alarms.setKeepAliveTime(10, TimeUnit.SECONDS);
        alarms.allowCoreThreadTimeOut(true);
        return alarms;
    }

    private static Executor bounded(int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Background::daemon);
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "pergola-background");
        thread.setDaemon(true);
        return thread;
    }
}
