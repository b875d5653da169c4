package dev.pergola.http.server;

import dev.pergola.operations.Operations;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.ErrorCode;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.ContentTypes;

/** A server's metrics. No label holds text that a caller chose. Thread-safe. */
final class Metrics {
    static final ContentType FORMAT = ContentTypes.parse("text/plain; version=0.0.4; charset=utf-8");

    private static final Duration[] BUCKETS = LongStream.of(1, 5, 25, 100, 500, 2500, 10_000, 60_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Series(String database, String method, String route, String outcome) {}

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

    Metrics(Admission admission, Collection<Served> databases) {
        List.of(
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new FileDescriptorMetrics(),
                        new ProcessorMetrics(),
                        new UptimeMetrics())
                .forEach(metrics -> metrics.bindTo(registry));
        gauge("pergola.queries.running", "Queries that have their turn.", admission::running)
                .register(registry);
        gauge("pergola.queries.waiting", "Queries that wait for their turn.", admission::waiting)
                .register(registry);
        gauge(
                        "pergola.query.memory.bytes",
                        "What queries hold of the memory that they share.",
                        MemoryPool.PROCESS::used)
                .register(registry);
        for (Served served : databases) {
            Operations operations = served.database().operations();
            Stream.of(
                            gauge(
                                    "pergola.leases",
                                    "Snapshots that queries pin.",
                                    () -> operations.activity().leases()),
                            gauge(
                                    "pergola.sessions",
                                    "Transactions and sessions that clients keep open.",
                                    served.sessions()::size))
                    .forEach(gauge -> gauge.tag("database", served.name()).register(registry));
        }
    }

    /** For a request that has ended. */
    void record(Exchange exchange) {
        ApiRoute route = exchange.route();
        Series series =
                new Series(exchange.databaseName(), route.method().value(), route.path(), exchange.timeline.outcome());
        timers.computeIfAbsent(series, this::newTimer).record(exchange.timeline.elapsedNanos(), TimeUnit.NANOSECONDS);
    }

    /** For a request that reached no route. */
    void refused(ErrorCode code) {
        registry.counter("pergola.requests.refused", "code", code.text()).increment();
    }

    String scrape() {
        return registry.scrape();
    }

    private Timer newTimer(Series series) {
        return Timer.builder("pergola.requests")
                .description("The time from a request's arrival to the end of its reply.")
                .tags(
                        "database",
                        series.database(),
                        "method",
                        series.method(),
                        "route",
                        series.route(),
                        "outcome",
                        series.outcome())
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }

    private static Gauge.Builder<Supplier<Number>> gauge(String name, String description, Supplier<Number> value) {
        return Gauge.builder(name, value).description(description);
    }
}
