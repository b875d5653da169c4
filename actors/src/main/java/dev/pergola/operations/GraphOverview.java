package dev.pergola.operations;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One graph as of one commit. Its counts are exact, and its statistics are estimates. */
public record GraphOverview(
        String name,
        long sequence,
        long vertices,
        long edges,
        Map<String, Long> vertexLabels,
        Map<String, Long> edgeLabels,
        List<Index> indexes,
        Statistics statistics) {

    /** As {@code SHOW INDEXES} lists it. */
    public record Index(
            String name, String kind, String label, List<String> properties, boolean unique, String state) {}

    /** What the planner knows, from a sample of this commit. */
    public record Statistics(
            long sequence,
            boolean fresh,
            List<Connection> connections,
            List<Degrees> degrees,
            List<Property> properties) {}

    /** The edges with a label between the vertices with two labels. Null stands for vertices of any label or none. */
    public record Connection(
            String label, @Nullable String source, @Nullable String target, long edges) {}

    /** Item i counts the label's edges whose source, or target, has from 2^i to below 2^(i+1) of them. */
    public record Degrees(String label, List<Long> bySource, List<Long> byTarget) {}

    /** How many vertices or edges with a label have a property, and how many values it takes. */
    public record Property(String kind, String label, String name, long present, long distinct) {}
}
