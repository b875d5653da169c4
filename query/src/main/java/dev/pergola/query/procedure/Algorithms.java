package dev.pergola.query.procedure;

import dev.pergola.query.algorithm.AlgorithmCall;
import dev.pergola.query.algorithm.AlgorithmKind;
import dev.pergola.query.algorithm.Argument;
import dev.pergola.query.procedure.Procedure.Input;
import dev.pergola.query.procedure.Procedure.Output;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The algorithms as procedures. */
final class Algorithms {
    static final List<Procedure> ALL =
            Stream.of(AlgorithmKind.values()).map(Algorithms::procedure).toList();

    private Algorithms() {}

    private static Procedure procedure(AlgorithmKind kind) {
        return new Procedure(
                kind.text(),
                kind.description(),
                kind.arguments().stream()
                        .map(argument -> new Input(argument.text(), null, argument == Argument.SOURCE, null))
                        .toList(),
                List.of(
                        new Output("vertex", ValueKind.VERTEX),
                        new Output("value", kind.valueKind()),
                        new Output("converged", ValueKind.BOOLEAN),
                        new Output("iterations", ValueKind.INTEGER)),
                (values, run, at) -> new AlgorithmRows(call(kind, values, at), run));
    }

    private static AlgorithmCall call(AlgorithmKind kind, @Nullable Object[] values, Position at) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            arguments.put(kind.arguments().get(i).text(), values[i]);
        }
        try {
            return new AlgorithmCall(kind, arguments);
        } catch (CodedException e) {
            throw at.error(e.code(), String.valueOf(e.getMessage()));
        }
    }
}
