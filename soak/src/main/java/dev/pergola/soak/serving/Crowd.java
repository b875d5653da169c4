package dev.pergola.soak.serving;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.client.PergolaClient;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * The clients and the writer, in a process of their own, so that nothing of theirs counts as the server's. It ends without
 * closing anything. Its arguments are the URL, the number of clients, the milliseconds and the seed.
 */
public final class Crowd {
    private interface Deed {
        void run() throws IOException, InterruptedException;
    }

    private final Map<String, LongAdder> done = new ConcurrentSkipListMap<>();
    private final List<Thread> threads = new ArrayList<>();
    private final AtomicInteger faults = new AtomicInteger();
    private final long deadline;

    private Crowd(Duration duration) {
        deadline = System.nanoTime() + duration.toNanos();
    }

    public static void main(String[] arguments) throws InterruptedException {
        Endpoint server = Endpoint.of(URI.create(arguments[0]), null, null);
        Pergola database = PergolaClient.connect(server, Settings.DEFAULT);
        SplittableRandom random = new SplittableRandom(Long.parseLong(arguments[3]));
        AtomicLong acknowledged = new AtomicLong(Bank.transfers(database));
        Crowd crowd = new Crowd(Duration.ofMillis(Long.parseLong(arguments[2])));
        SplittableRandom ofWriter = random.split();
        crowd.repeat("transfers", () -> {
            long count = Bank.transfer(database.graph(), ofWriter);
            Bank.require(acknowledged.incrementAndGet() == count, "transfer " + count + " is not the next");
        });
        for (int client = 0; client < Integer.parseInt(arguments[1]); client++) {
            Customer.Kind kind = client % 8 == 0
                    ? Customer.Kind.SLOW
                    : client % 4 == 1 ? Customer.Kind.HANGS_UP : Customer.Kind.QUICK;
            Customer customer = new Customer(database, server, acknowledged, random.split());
            crowd.repeat(
                    switch (kind) {
                        case QUICK -> "quick reads";
                        case SLOW -> "slow streams";
                        case HANGS_UP -> "hang-ups";
                    },
                    () -> customer.act(kind));
        }
        for (Thread thread : crowd.threads) {
            thread.join();
        }
        crowd.done.forEach((what, count) -> System.out.printf(Locale.ROOT, "%,d %s, ", count.sum(), what));
        System.out.println(crowd.faults + " wrong answers or errors.");
        System.exit(crowd.faults.get() == 0 ? 0 : 1);
    }

    /** Until the deadline, or anyone's first fault. */
    @SuppressWarnings("CatchAndPrintStackTrace") // The parent shows it.
    private void repeat(String what, Deed deed) {
        LongAdder count = done.computeIfAbsent(what, name -> new LongAdder());
        Thread thread = new Thread(() -> {
            try {
                do {
                    deed.run();
                    count.increment();
                } while (deadline - System.nanoTime() > 0 && faults.get() == 0);
            } catch (IOException | InterruptedException | RuntimeException | Error e) {
                faults.incrementAndGet();
                e.printStackTrace();
            }
        });
        threads.add(thread);
        thread.start();
    }
}
