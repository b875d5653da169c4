package dev.pergola.cli;

import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Gives a command one option for each part of a budget: {@code maxExpandedEdges} is {@code --max-expanded-edges}. */
final class BudgetOptions {
    private final Map<Limit, OptionSpec> options = new EnumMap<>(Limit.class);

    @Spec
    void addTo(CommandSpec command) {
        for (Limit limit : Limit.values()) {
            OptionSpec.Builder option = OptionSpec.builder(nameOf(limit)).type(Long.class);
            switch (limit) {
                case TIMEOUT ->
                    option.paramLabel("TIME")
                            .converters(new Units.Millis())
                            .description("The most time for a statement, such as 500ms, 30s or none.");
                case MEMORY, BYTES ->
                    option.paramLabel("SIZE").converters(new Units.Bytes()).description(describe(limit));
                default -> option.paramLabel("N").converters(new Units.Count()).description(describe(limit));
            }
            options.put(limit, option.build());
        }
        options.values().forEach(command::addOption);
    }

    /** The limits that the user set. */
    Map<Limit, Long> given() {
        Map<Limit, Long> limits = new EnumMap<>(Limit.class);
        options.forEach((limit, option) -> {
            Long value = option.getValue();
            if (value != null) {
                limits.put(limit, value);
            }
        });
        return limits;
    }

    QueryOptions applyTo(QueryOptions options) {
        for (Map.Entry<Limit, Long> limit : given().entrySet()) {
            options = options.withLimit(limit.getKey(), limit.getValue());
        }
        return options;
    }

    static String nameOf(Limit limit) {
        return limit == Limit.TIMEOUT
                ? "--timeout"
                : "--" + limit.key().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    private static String describe(Limit limit) {
        return "The most " + limit.unit() + ".";
    }
}
