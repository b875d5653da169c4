package dev.pergola.cli;

import dev.pergola.query.budget.Limit;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command one option for each part of a budget: {@code maxExpandedEdges} is {@code --max-expanded-edges}. */
final class BudgetOptions implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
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
            command.addOption(option.build());
        }
        return command;
    }

    /** The limits that the user set. */
    static Map<Limit, Long> given(CommandSpec command) {
        Map<Limit, Long> limits = new EnumMap<>(Limit.class);
        for (Limit limit : Limit.values()) {
            Long value = command.findOption(nameOf(limit)).getValue();
            if (value != null) {
                limits.put(limit, value);
            }
        }
        return limits;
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
