package dev.pergola.soak.journey.topology;

import static dev.pergola.soak.journey.Input.number;

import dev.pergola.query.budget.Limit;
import dev.pergola.soak.journey.Adjacency;
import dev.pergola.soak.journey.Adjacency.Way;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.OracleGraph;
import dev.pergola.soak.journey.blocks.OracleGraph.Route;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** The topology's answers, by breadth-first search. */
final class PlantOracle implements Oracle {
    private static final Route<Wire> UPSTREAM = new Route<>(Way.IN, Wire::feeds);
    private static final Route<Wire> DOWNSTREAM = new Route<>(Way.OUT, Wire::feeds);
    private static final Route<Wire> TO_PARENT = new Route<>(Way.IN, wire -> wire.kind() == Wire.Kind.CONTAINS);
    private static final Route<Wire> WORKING =
            new Route<>(Way.EITHER, wire -> wire.up() && wire.kind() != Wire.Kind.MONITORS);
    private static final int MISSING = Integer.MAX_VALUE;

    private final Plant plant;
    private final PlantUpdates updates;
    private final OracleGraph<Wire> graph;
    private final Map<Integer, Map<String, Object>> changed = new HashMap<>();
    private long applied;

    PlantOracle(Plant plant) {
        this.plant = plant;
        this.updates = new PlantUpdates(plant);
        this.graph = new OracleGraph<>(plant, this::asset);
    }

    @Override
    public Map<String, Object> ordinaryInput(Query query, RandomGenerator random) {
        return input(query, plant.blocks(), random);
    }

    @Override
    public List<Input> specialInputs(Query query) {
        List<Input> inputs = new ArrayList<>();
        awkward(query).forEach(parameters -> inputs.add(new Input(Input.Kind.AWKWARD, parameters)));
        Map<String, Object> wide = query.equals(TopologyJourney.AFFECTED)
                ? affecting(Plant.HUB, 0, MISSING, Plant.TYPES.get(0))
                : Fields.of("device", Plant.SITE - 1, "from", Plant.SITE - 1, "to", Plant.HUB + Plant.SITE);
        inputs.add(Input.exceeding(Limit.EXPANDED_EDGES, 1, wide));
        if (query.equals(TopologyJourney.AFFECTED) && plant.blocks().equals(Blocks.of(Tier.GATE))) {
            inputs.add(new Input(Input.Kind.OVER_BUDGET, affecting(plant.core(), 0, 0, Plant.TYPES.get(0))));
        }
        for (int i = 0; i < 20; i++) {
            inputs.add(new Input(Input.Kind.SAME_AT_EVERY_TIER, input(query, new Blocks(1), Draws.of("same", i))));
        }
        return inputs;
    }

    @Override
    public void advanceTo(long change) {
        while (applied < change) {
            if (PlantUpdates.SCHEDULE.isLarge(++applied)) {
                long config = PlantUpdates.SCHEDULE.largeUpTo(applied);
                updates.configured(config).forEach(device -> change(device.intValue(), Map.of("config", config)));
                continue;
            }
            long step = PlantUpdates.SCHEDULE.smallUpTo(applied);
            updates.statuses(step).forEach(status -> change(number(status, "id"), status));
            updates.switches(step).forEach(graph::replace);
            for (Wire move : updates.moves(step)) {
                graph.edges(move.target(), TO_PARENT).forEach(graph::remove);
                graph.add(move);
            }
        }
    }

    @Override
    public Answer answer(Query query, Map<String, Object> parameters) {
        if (query.equals(TopologyJourney.ROOTS)) {
            return roots(number(parameters, "device"));
        }
        return query.equals(TopologyJourney.AFFECTED)
                ? affected(parameters)
                : route(number(parameters, "from"), number(parameters, "to"));
    }

    private Answer roots(int device) {
        Int2IntMap hops = graph.reach(device, UPSTREAM, 6);
        hops.keySet().removeIf(asset -> !graph.edges(asset, TO_PARENT).isEmpty());
        return rows -> {
            IntSet named = new IntOpenHashSet();
            return Answer.members(
                            Math.min(hops.size(), 100),
                            row -> row.get(0) instanceof Long root
                                    && hops.containsKey(root.intValue())
                                    && named.add(root.intValue())
                                    && hops.get(root.intValue())
                                            == graph.walkOf(row.get(1), device, root.intValue(), UPSTREAM)
                                                    .size())
                    .judge(rows);
        };
    }

    private Answer affected(Map<String, Object> parameters) {
        IntSet devices =
                graph.reach(number(parameters, "controller"), DOWNSTREAM, 6).keySet();
        devices.removeIf(asset -> asset / Plant.SITE < number(parameters, "firstSite")
                || asset / Plant.SITE > number(parameters, "lastSite")
                || !Plant.isDevice(asset)
                || !Plant.typeOf(asset).equals(parameters.get("type")));
        return OracleGraph.rowForEach(devices, 10_000, device -> {
            Map<String, Object> properties = asset(device);
            return Answer.row(device, properties.get("online"), properties.get("config"));
        });
    }

    private Answer route(int from, int to) {
        int length = graph.distance(from, to, WORKING, 8);
        return Answer.members(
                length == Adjacency.OUT_OF_REACH ? 0 : 1,
                row -> graph.walkOf(row.get(0), from, to, WORKING).size() == length);
    }

    /** One controller in ten has a hub under it. */
    private Map<String, Object> input(Query query, Blocks blocks, RandomGenerator random) {
        int block = blocks.any(random);
        int device = Plant.device(block, random);
        if (query.equals(TopologyJourney.ROOTS)) {
            return Fields.of("device", device);
        } else if (query.equals(TopologyJourney.ROUTE)) {
            int other = Plant.device(blocks.destination(block / Blocks.VERTICES, 50, random), random);
            return other == device ? input(query, blocks, random) : Fields.of("from", device, "to", other);
        }
        int site = device / Plant.SITE;
        int controller = random.nextInt(10) == 0
                ? Plant.firstParent(block + Plant.HUB)
                : site * Plant.SITE + random.nextInt(Plant.FIRST_CONTROLLER + 1, Plant.HUB);
        return random.nextBoolean()
                ? affecting(controller, controller / Plant.SITE, controller / Plant.SITE, Plant.typeOf(device))
                : affecting(controller, 0, MISSING, Plant.typeOf(device));
    }

    private List<Map<String, Object>> awkward(Query query) {
        int hub = Math.min(1, plant.blocks().count() - 1) * Blocks.VERTICES + Plant.HUB;
        Wire twin = plant.edge(Plant.FIRST_LINK + Plant.LINKS_PER_TWIN - 1);
        int orphan = Plant.FIRST_DEVICE + Plant.ORPHAN;
        int onCycle = 500 + Plant.ON_CYCLE;
        List<Map<String, Object>> inputs = new ArrayList<>();
        for (int asset : List.of(hub, orphan, onCycle, Plant.LOOPED, twin.target(), 0, MISSING)) {
            if (query.equals(TopologyJourney.ROOTS)) {
                inputs.add(Fields.of("device", asset));
            } else if (query.equals(TopologyJourney.AFFECTED)) {
                inputs.add(affecting(asset, 0, MISSING, Plant.TYPES.get(0)));
            } else {
                inputs.add(Fields.of("from", twin.source(), "to", asset));
            }
        }
        return inputs;
    }

    private static Map<String, Object> affecting(int controller, int firstSite, int lastSite, String type) {
        return Fields.of("controller", controller, "firstSite", firstSite, "lastSite", lastSite, "type", type);
    }

    private Map<String, Object> asset(int id) {
        return changed.containsKey(id) ? changed.get(id) : plant.vertex(id);
    }

    private void change(int id, Map<String, Object> properties) {
        changed.computeIfAbsent(id, plant::vertex).putAll(properties);
    }
}
