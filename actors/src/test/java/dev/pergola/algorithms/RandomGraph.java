package dev.pergola.algorithms;

import dev.pergola.Pergola;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A graph with parallel edges, self-loops, isolated vertices and a hub. IDs are in no order; odd ones are {@code Odd}. */
record RandomGraph(List<Integer> vertices, List<Link> links) {
    record Link(int from, int to, String label, int whole, double real) {
        Link reversed() {
            return new Link(to, from, label, whole, real);
        }
    }

    static RandomGraph of(long seed, int size, int edges) {
        System.out.println("Seed " + seed);
        Random random = new Random(seed);
        List<Integer> vertices =
                new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(vertices, random);
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < edges; i++) {
            int from = i % Math.max(6, edges / 1200) == 0 ? 1 : random.nextInt(size);
            int to = random.nextBoolean() ? random.nextInt(size) : Math.floorMod(from + random.nextInt(-4, 5), size);
            links.add(new Link(from, to, i % 5 < 4 ? "R" : "S", random.nextInt(20), random.nextDouble()));
        }
        return new RandomGraph(vertices, links);
    }

    void insertInto(Pergola db) {
        db.execute("CREATE UNIQUE INDEX v_id ON VERTEX V (id)");
        db.execute(
                "FOR i IN $ids INSERT (:V {id: i, name: 'vertex number ' || CAST(i AS STRING)})",
                Map.of("ids", vertices));
        db.execute("MATCH (v:V) WHERE v.id % 2 = 1 SET v:Odd");
        for (String label : List.of("R", "S")) {
            List<List<Number>> rows = links.stream()
                    .filter(link -> link.label.equals(label))
                    .map(link -> List.<Number>of(link.from, link.to, link.whole, link.real))
                    .toList();
            db.execute(
                    "FOR e IN $rows MATCH (a:V {id: e[0]}), (b:V {id: e[1]}) INSERT (a)-[:" + label
                            + " {weight: e[2], fraction: e[3], mixed: CASE WHEN e[2] < 9 THEN e[2] ELSE e[3] END}]->(b)",
                    Map.of("rows", rows));
        }
    }

    RandomGraph narrowed(IntPredicate vertex, Predicate<Link> edge) {
        return new RandomGraph(
                vertices.stream().filter(vertex::test).toList(),
                links.stream()
                        .filter(link -> vertex.test(link.from) && vertex.test(link.to) && edge.test(link))
                        .toList());
    }

    /** The graph whose outgoing edges are those of a direction. */
    RandomGraph facing(String direction) {
        List<Link> followed = new ArrayList<>(direction.equals("in") ? List.of() : links);
        if (!direction.equals("out")) {
            links.forEach(link -> followed.add(link.reversed()));
        }
        return new RandomGraph(vertices, followed);
    }
}
