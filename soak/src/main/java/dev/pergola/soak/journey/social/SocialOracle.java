package dev.pergola.soak.journey.social;

import static dev.pergola.soak.journey.social.SocialJourney.FRIENDS;
import static dev.pergola.soak.journey.social.SocialJourney.LIMIT;
import static dev.pergola.soak.journey.social.SocialJourney.SHORTEST;
import static dev.pergola.soak.journey.social.SocialJourney.TRAILS;

import dev.pergola.query.budget.Limit;
import dev.pergola.soak.journey.Adjacency;
import dev.pergola.soak.journey.Adjacency.Way;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Churn;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Link;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.PathCell;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Reply;
import dev.pergola.soak.journey.social.Network.Person;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Answers the social journey's queries, and chooses their inputs. */
final class SocialOracle implements Oracle {
    private static final int VILLAGE_INPUTS = 50;
    private static final int NOBODY = -7;

    private final Network network;
    private final Churn churn;
    private final Adjacency graph = new Adjacency();
    private final PathCell paths;
    private long change;

    SocialOracle(Network network, Churn churn) {
        this.network = network;
        this.churn = churn;
        for (int id = 0; id < churn.count(); id++) {
            Link link = network.link(id);
            graph.add(link.source(), link.target());
        }
        paths = new PathCell(
                graph,
                person -> Network.person(person).properties(),
                link -> Map.of(
                        Reply.LABEL, Network.label(link), "id", (long) link, "weight", churn.weight(link, change)));
    }

    @Override
    public void advanceTo(long next) {
        churn.advance(graph, change, next);
        change = next;
    }

    @Override
    public Answer answer(Query query, Map<String, Object> parameters) {
        int person = Input.number(parameters, "person");
        if (query.id().equals(FRIENDS.id())) {
            return friends(person, parameters);
        }
        return query.id().equals(TRAILS.id()) ? trails(person) : shortest(person, Input.number(parameters, "other"));
    }

    private Answer friends(int person, Map<String, Object> filter) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int link : graph.edges(person, Way.OUT)) {
            Person friend = Network.person(graph.target(link));
            if (Network.label(link).equals(Network.KNOWS)
                    && filter.equals(friendsLike(person, friend.active(), friend.country()))) {
                rows.add(
                        Answer.row(link, churn.weight(link, change), friend.id(), friend.tenant(), friend.createdAt()));
            }
        }
        return Answer.anyOf(rows, LIMIT);
    }

    private Answer trails(int person) {
        return Answer.members(countTrails(person, new ArrayList<>(), LIMIT), row -> {
            int[] links = followed(row, person);
            return links.length >= 1
                    && links.length <= SocialJourney.TRAIL_HOPS
                    && Arrays.stream(links).distinct().count() == links.length;
        });
    }

    /** How many ways there are to lengthen a trail, up to a most. */
    private int countTrails(int end, List<Integer> trail, int most) {
        int count = 0;
        for (int link : trail.size() < SocialJourney.TRAIL_HOPS ? graph.edges(end, Way.OUT) : new int[0]) {
            if (count < most && follows(link) && !trail.contains(link)) {
                trail.add(link);
                count += 1 + countTrails(graph.target(link), trail, most - count - 1);
                trail.remove(trail.size() - 1);
            }
        }
        return count;
    }

    private Answer shortest(int person, int other) {
        int hops = graph.distance(person, other, Way.OUT, SocialJourney.SHORTEST_HOPS, SocialOracle::follows);
        return Answer.members(hops == Adjacency.OUT_OF_REACH ? 0 : 1, row -> {
            int[] links = followed(row, person);
            return links.length == hops && graph.target(links[hops - 1]) == other;
        });
    }

    /** The edges of a row's path; none unless it is a path of KNOWS and FOLLOWS from that person. */
    private int[] followed(List<@Nullable Object> row, int person) {
        int[] links = row.size() == 1 ? paths.edgesOf(row.get(0), person, Way.OUT) : null;
        return links != null && Arrays.stream(links).allMatch(SocialOracle::follows) ? links : new int[0];
    }

    private static boolean follows(int link) {
        return !Network.label(link).equals(Network.BLOCKS);
    }

    /** People ask about their own edges as often as they have them, so one sample in a hundred is the supernode's. */
    @Override
    public Map<String, Object> ordinaryInput(Query query, RandomGenerator random) {
        return query.id().equals(SHORTEST.id())
                ? pair(random, Network.VILLAGERS, network.tier().vertices())
                : around(query, random.nextInt(Network.VILLAGE_LINKS, churn.count()));
    }

    @Override
    public List<Input> specialInputs(Query query) {
        List<Input> inputs = new ArrayList<>();
        awkward(query).forEach(parameters -> inputs.add(new Input(Input.Kind.AWKWARD, parameters)));
        inputs.addAll(overBudget(query));
        RandomGenerator random = Draws.of("village", 0);
        for (int i = 0; i < VILLAGE_INPUTS; i++) {
            inputs.add(new Input(
                    Input.Kind.SAME_AT_EVERY_TIER,
                    query.id().equals(SHORTEST.id())
                            ? pair(random, Network.SHAPED, Network.VILLAGERS)
                            : around(query, random.nextInt(Network.VILLAGE_LINKS))));
        }
        return inputs;
    }

    private List<Map<String, Object>> awkward(Query query) {
        List<Integer> people = new ArrayList<>(List.of(network.supernode(), NOBODY));
        for (int person = 0; person < Network.SHAPED; person++) {
            people.add(person);
        }
        List<Map<String, Object>> inputs = new ArrayList<>();
        for (int person : people) {
            if (query.id().equals(TRAILS.id())) {
                inputs.add(Map.of("person", (long) person));
            } else if (query.id().equals(SHORTEST.id())) {
                people.forEach(other -> inputs.add(pair(person, other)));
            } else {
                inputs.add(friendsLike(person, true, "nowhere"));
                Arrays.stream(graph.edges(person, Way.OUT)).limit(5).forEach(link -> inputs.add(around(query, link)));
            }
        }
        return inputs;
    }

    /** A limit of 100, or a search from both ends, keeps every input within the budgets, so these lower one each. */
    private List<Input> overBudget(Query query) {
        long supernode = network.supernode();
        if (query.id().equals(FRIENDS.id())) {
            return List.of(Input.exceeding(Limit.EXPANDED_EDGES, 500, friendsLike((int) supernode, true, "nowhere")));
        }
        if (query.id().equals(TRAILS.id())) {
            Map<String, Object> start = Map.of("person", supernode);
            return List.of(
                    Input.exceeding(Limit.EXPANDED_EDGES, LIMIT / 2, start),
                    Input.exceeding(Limit.PATHS, LIMIT / 2, start),
                    Input.exceeding(Limit.FRONTIER, 1, start));
        }
        return List.of(Input.exceeding(Limit.EXPANDED_EDGES, 3, pair(5, 11)));
    }

    /** From the source of a link, and with a filter that its target passes. */
    private Map<String, Object> around(Query query, int link) {
        Person friend = Network.person(graph.target(link));
        return query.id().equals(TRAILS.id())
                ? Map.of("person", (long) graph.source(link))
                : friendsLike(graph.source(link), friend.active(), friend.country());
    }

    private static Map<String, Object> friendsLike(int person, boolean active, String country) {
        return Map.of("person", (long) person, "active", active, "country", country);
    }

    private static Map<String, Object> pair(RandomGenerator random, int from, int below) {
        return pair(random.nextInt(from, below), random.nextInt(from, below));
    }

    private static Map<String, Object> pair(int person, int other) {
        return Map.of("person", (long) person, "other", (long) other);
    }
}
