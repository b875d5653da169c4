package dev.pergola.soak.journey.topology;

import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Blueprint;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.topology.Wire.Kind;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Sites of 1,000 assets, each a tree of {@code CONTAINS} in which 95% lie no deeper than 8. One in a hundred devices has
 * no parent, and one is on a cycle. Each block has a hub, a gateway that {@code CONNECTS} to devices anywhere: to 10,000
 * or more in every other block, and else to 1,000.
 */
record Plant(Blocks blocks) implements Blueprint<Wire> {
    static final int SITE = 1_000;
    static final int FIRST_CONTROLLER = 1;
    /** The place of the hub in a block's first site. No gateway in this place is a parent. */
    static final int HUB = 10;

    static final int FIRST_DEVICE = 100;
    static final List<String> TYPES = List.of("sensor", "meter", "valve", "camera");
    /** The places in each hundred of a device with no parent, and of one that connects back to its parent. */
    static final int ORPHAN = 37;

    static final int ON_CYCLE = 73;
    /** The device on a cycle that connects to itself instead. */
    static final int LOOPED = 173;
    /** A block's edges are one for each vertex, then links from here, then those of its hub, then the rest. */
    static final int FIRST_LINK = Blocks.VERTICES;

    static final int LINKS = 4_300;
    /** The last of so many links runs beside the one before it. */
    static final int LINKS_PER_TWIN = 50;

    private static final int FIRST_CYCLE = FIRST_LINK + LINKS;
    private static final int FIRST_TRUNK = FIRST_CYCLE + Blocks.VERTICES / 100;
    private static final int FIRST_SPOKE = FIRST_TRUNK + 1;
    /** The first place in a site of each depth. */
    private static final int[] DEPTHS = {0, FIRST_CONTROLLER, HUB, FIRST_DEVICE, 400, 620, 770, 870, 920, 950, 980, SITE
    };

    static boolean isDevice(int vertex) {
        return vertex % SITE >= FIRST_DEVICE;
    }

    static boolean isOrphan(int vertex) {
        return isDevice(vertex) && vertex % 100 == ORPHAN;
    }

    static String typeOf(int device) {
        return TYPES.get(Draws.rank(Draws.of("device type", device), TYPES.size()));
    }

    /** A parent that keeps the asset in its site and at its depth. */
    static int parent(int asset, RandomGenerator random) {
        int depth = 0;
        while (DEPTHS[depth + 1] <= asset % SITE) {
            depth++;
        }
        int first = DEPTHS[depth - 1] == HUB ? HUB + 1 : DEPTHS[depth - 1];
        return asset - asset % SITE + random.nextInt(first, DEPTHS[depth]);
    }

    static int firstParent(int asset) {
        return parent(asset, Draws.of("parent", asset));
    }

    /** A device of the block that starts with a vertex. */
    static int device(int block, RandomGenerator random) {
        return block + SITE * random.nextInt(Blocks.VERTICES / SITE) + random.nextInt(FIRST_DEVICE, SITE);
    }

    /** The controller that connects to every hub but the first. It is in the last site. */
    int core() {
        return blocks.vertices() - SITE + FIRST_CONTROLLER;
    }

    long containsEdges() {
        return blocks.vertices() / SITE * (SITE - 1L - (SITE - FIRST_DEVICE) / 100);
    }

    @Override
    public List<String> vertexColumns() {
        return List.of("site:long", "type", "online:boolean", "config:long");
    }

    @Override
    public List<String> edgeColumns() {
        return List.of("id:long", "up:boolean");
    }

    @Override
    public String labels(int vertex) {
        int place = vertex % SITE;
        return "Asset;" + (place == 0 ? "Site" : place < HUB ? "Controller" : isDevice(vertex) ? "Device" : "Gateway");
    }

    @Override
    public Map<String, Object> vertex(int id) {
        boolean online = Draws.of("online", id).nextInt(20) > 0;
        String type = isDevice(id) ? typeOf(id) : null;
        return Fields.of("id", id, "site", id / SITE, "type", type, "online", online, "config", 0);
    }

    @Override
    public Wire edge(int id) {
        int block = id / Blocks.EDGES;
        int place = id % Blocks.EDGES;
        int first = block * Blocks.VERTICES;
        RandomGenerator random = Draws.of("wire", id);
        boolean up = random.nextInt(100) > 0;
        if (place < FIRST_LINK) {
            int asset = first + place;
            return asset % SITE == 0 || isOrphan(asset)
                    ? link(id, Kind.MONITORS, up, random)
                    : new Wire(id, firstParent(asset), Kind.CONTAINS, asset, up);
        } else if (place < FIRST_CYCLE) {
            boolean twin = place % LINKS_PER_TWIN == LINKS_PER_TWIN - 1;
            RandomGenerator ends = Draws.of("link", twin ? id - 1 : id);
            return link(id, ends.nextBoolean() ? Kind.CONNECTS : Kind.DEPENDS_ON, up, ends);
        } else if (place < FIRST_TRUNK) {
            int device = first + 100 * (place - FIRST_CYCLE) + ON_CYCLE;
            return isDevice(device)
                    ? new Wire(id, device, Kind.CONNECTS, device % SITE == LOOPED ? device : firstParent(device), up)
                    : link(id, Kind.MONITORS, up, random);
        } else if (place == FIRST_TRUNK && block > 0) {
            return new Wire(id, core(), Kind.CONNECTS, first + HUB, up);
        } else if (place < FIRST_SPOKE + spokes(block)) {
            return new Wire(id, first + HUB, Kind.CONNECTS, device(blocks.destination(block, 100, random), random), up);
        }
        return link(id, Kind.MONITORS, up, random);
    }

    /** The fifty large hubs have evenly spread degrees, in no order. */
    private static int spokes(int block) {
        return block % 2 == 0 ? 1_000 : 10_000 + 810 * (block / 2 * 31 % 50);
    }

    private Wire link(int id, Kind kind, boolean up, RandomGenerator random) {
        int block = id / Blocks.EDGES;
        int source = device(block * Blocks.VERTICES, random);
        int target = random.nextInt(10) < 8
                ? source - source % SITE + random.nextInt(FIRST_DEVICE, SITE)
                : device(blocks.destination(block, 50, random), random);
        return new Wire(id, source, kind, target, up);
    }
}
