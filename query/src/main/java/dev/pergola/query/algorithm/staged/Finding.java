package dev.pergola.query.algorithm.staged;

import dev.pergola.query.algorithm.VertexValues;
import java.util.List;

/** How far one algorithm of a run has come. Its values after that iteration are in a file. */
public record Finding(int iterations, boolean converged, VertexValues.Meaning meaning) {
    static Finding read(List<?> stored) {
        return new Finding(
                (int) (long) (Long) stored.get(0), (Boolean) stored.get(1), VertexValues.Meaning.valueOf((String)
                        stored.get(2)));
    }

    List<Object> stored() {
        return List.of((long) iterations, converged, meaning.name());
    }

    String file(int call) {
        return "values-" + call + "-" + iterations;
    }
}
