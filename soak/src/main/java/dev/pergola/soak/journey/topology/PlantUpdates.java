package dev.pergola.soak.journey.topology;

import dev.pergola.Statements;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Updates;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Expectations;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Schedule;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * 100 mutations a second, in changes of ten: four devices go on or off line, two links switch, and two devices get
 * another parent. Once a minute, 1,000 devices get a new configuration. Each kind goes round its elements in a fixed
 * order, and flips a flag on every round, so that no mutation is void and the graph does not grow.
 */
record PlantUpdates(Plant plant) implements Updates {
    static final Schedule SCHEDULE = new Schedule(Duration.ofMinutes(1));

    private static final int STATUSES = 4;
    private static final int SWITCHES = 2;
    private static final int MOVES = 2;
    private static final int CONFIGURED = 1_000;

    private static final List<String> SMALL = List.of(
            "FOR s IN $statuses MATCH (d:Asset {id: s.id}) SET d.online = s.online",
            "FOR s IN $switches MATCH (:Asset {id: s.source})-[link {id: s.id}]->(:Asset {id: s.target})"
                    + " SET link.up = s.up",
            "FOR m IN $moves MATCH (d:Asset {id: m.target})<-[old:CONTAINS]-(), (parent:Asset {id: m.source})"
                    + " DELETE old INSERT (parent)-[:CONTAINS {id: m.id, up: m.up}]->(d)");
    private static final List<String> LARGE =
            List.of("FOR id IN $devices MATCH (d:Asset {id: id}) SET d.config = $config");

    @Override
    public Change change(long number) {
        if (SCHEDULE.isLarge(number)) {
            long config = SCHEDULE.largeUpTo(number);
            Map<String, Object> parameters = Map.of("devices", configured(config), "config", config);
            return new Change(number, SCHEDULE.due(number), CONFIGURED, LARGE, parameters);
        }
        long step = SCHEDULE.smallUpTo(number);
        Map<String, Object> parameters = Map.of(
                "statuses", statuses(step),
                "switches", Fields.parameters(switches(step)),
                "moves", Fields.parameters(moves(step)));
        return new Change(number, SCHEDULE.due(number), STATUSES + SWITCHES + 2 * MOVES, SMALL, parameters);
    }

    /** The devices that get a configuration, of which the first is 1. */
    List<Long> configured(long config) {
        return turns(config, CONFIGURED, turn -> (long) device(turn));
    }

    /** An {@code id} and {@code online} for each device of a small change, of which the first is 1. */
    List<Map<String, Object>> statuses(long step) {
        return turns(step, STATUSES, turn -> {
            int device = device(turn);
            boolean atFirst = Fields.value(plant.vertex(device), "online", Boolean.class);
            return Fields.of("id", device, "online", flipped(atFirst, turn, devices()));
        });
    }

    List<Wire> switches(long step) {
        int links = plant.blocks().count() * Plant.LINKS;
        return turns(step, SWITCHES, turn -> {
            int link = Draws.scatter((int) (turn % links), links);
            Wire wire = plant.edge(link / Plant.LINKS * Blocks.EDGES + Plant.FIRST_LINK + link % Plant.LINKS);
            return new Wire(wire.id(), wire.source(), wire.kind(), wire.target(), flipped(wire.up(), turn, links));
        });
    }

    /** The edges from the new parents. Devices with even IDs move, which spares orphans and those on a cycle. */
    List<Wire> moves(long step) {
        return turns(step, MOVES, turn -> {
            int device = deviceAt(2 * Draws.scatter((int) (turn % (devices() / 2)), devices() / 2));
            int parent = Plant.parent(device, Draws.of("move", turn));
            return new Wire(plant.blocks().edges() + turn, parent, Wire.Kind.CONTAINS, device, true);
        });
    }

    @Override
    public List<String> violations(Statements snapshot, long change, RandomGenerator random) {
        Expectations expect = new Expectations(snapshot);
        expect.count("No parent is lost or gained", "()-[:CONTAINS]->()", plant.containsEdges());
        long step = SCHEDULE.smallUpTo(change);
        List<Wire> last = step == 0 ? List.of() : moves(step);
        expect.rows(
                "The last moves are there, and the next are not",
                "FOR m IN $moves MATCH (:Asset {id: m.source})-[:CONTAINS {id: m.id}]->(d) RETURN d.id",
                Map.of(
                        "moves",
                        Fields.parameters(Stream.concat(last.stream(), moves(step + 1).stream())
                                .toList())),
                last.stream().map(move -> Answer.row(move.target())).toList());
        List<Wire> earlier = moves(1 + random.nextLong(step + 1));
        expect.rows(
                "A device has one parent, which lists it",
                "FOR m IN $moves MATCH (d:Asset {id: m.target})<-[:CONTAINS]-(parent)"
                        + " RETURN d.id, COUNT { (parent)-[:CONTAINS]->(child) WHERE child.id = d.id }",
                Map.of("moves", Fields.parameters(earlier)),
                earlier.stream().map(move -> Answer.row(move.target(), 1)).toList());
        if (step > 0) {
            expect.rows(
                    "The last statuses are there",
                    "FOR s IN $statuses MATCH (d:Asset {id: s.id}) RETURN count(*), min(d.online = s.online)",
                    Map.of("statuses", statuses(step)),
                    List.of(Answer.row(STATUSES, true)));
        }
        long config = SCHEDULE.largeUpTo(change);
        expect.rows(
                "The last configuration is whole",
                "FOR id IN $devices MATCH (d:Asset {id: id}) RETURN d.config, count(*)",
                Map.of("devices", configured(Math.max(1, config))),
                List.of(Answer.row(config, CONFIGURED)));
        return expect.violations();
    }

    private static <T> List<T> turns(long step, int each, LongFunction<T> mutation) {
        return LongStream.range((step - 1) * each, step * each)
                .mapToObj(mutation)
                .toList();
    }

    private static boolean flipped(boolean atFirst, long turn, int turnsPerRound) {
        return atFirst ^ (turn / turnsPerRound % 2 == 0);
    }

    private int devices() {
        return plant.blocks().vertices() / Plant.SITE * (Plant.SITE - Plant.FIRST_DEVICE);
    }

    private int device(long turn) {
        return deviceAt(Draws.scatter((int) (turn % devices()), devices()));
    }

    private static int deviceAt(int index) {
        return index + Plant.FIRST_DEVICE * (1 + index / (Plant.SITE - Plant.FIRST_DEVICE));
    }
}
