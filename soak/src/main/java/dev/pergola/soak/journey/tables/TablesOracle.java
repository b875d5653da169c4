package dev.pergola.soak.journey.tables;

import static dev.pergola.soak.data.CompanyTables.NONE;
import static dev.pergola.soak.journey.tables.TablesJourney.DEPARTMENTS;
import static dev.pergola.soak.journey.tables.TablesJourney.MAX_EXPANDED_EDGES;

import dev.pergola.query.budget.Limit;
import dev.pergola.soak.data.CompanyTables;
import dev.pergola.soak.data.CompanyTables.Person;
import dev.pergola.soak.journey.Adjacency;
import dev.pergola.soak.journey.Adjacency.Way;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.Churn;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Link;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers the queries on the mapped tables, and chooses their inputs. */
final class TablesOracle implements Oracle {
    private static final int FOUNDER_INPUTS = 50;
    private static final int NOBODY = -7;

    /** A path of two rows of knows costs two expanded edges; the rest is room for the writer to change the graph. */
    private static final long MAX_PATHS_OF_A_SAMPLE = MAX_EXPANDED_EDGES / 4;

    private record Group(long paths, long located, long weight) {
        Group plus(Group other) {
            return new Group(paths + other.paths, located + other.located, weight + other.weight);
        }
    }

    private final CompanyTables tables;
    private final Churn churn;
    private final Adjacency knows = new Adjacency();
    private long change;

    TablesOracle(CompanyTables tables, Churn churn) {
        this.tables = tables;
        this.churn = churn;
        for (int id = 0; id < churn.count(); id++) {
            Link link = tables.knows(id);
            if (link.source() == NONE || link.target() == NONE) {
                knows.remove(knows.add(0, 0)); // The row is no edge, but it uses up a number.
            } else {
                knows.add(link.source(), link.target());
            }
        }
    }

    @Override
    public void advanceTo(long next) {
        churn.advance(knows, change, next);
        change = next;
    }

    @Override
    public Answer answer(Query query, Map<String, Object> parameters) {
        int person = Input.number(parameters, "person");
        return query.id().equals(DEPARTMENTS.id()) ? departments(person) : colleagues(person, parameters);
    }

    private Answer colleagues(int person, Map<String, Object> filter) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int link : knows.edges(person, Way.OUT)) {
            Person other = tables.person(knows.target(link));
            if (Objects.equals(filter.get("active"), other.active())
                    && (other.country() == null || other.country().equals(filter.get("country")))) {
                rows.add(Answer.row(link, churn.weight(link, change), knows.target(link), other.country()));
            }
        }
        return Answer.anyOf(rows, TablesJourney.COLLEAGUES_LIMIT);
    }

    private Answer departments(int person) {
        Map<Integer, Group> groups = new HashMap<>();
        for (int first : knows.edges(person, Way.OUT)) {
            long weight = churn.weight(first, change);
            for (int second : knows.edges(knows.target(first), Way.OUT)) {
                Person other = tables.person(knows.target(second));
                groups.merge(other.department(), new Group(1, other.country() == null ? 0 : 1, weight), Group::plus);
            }
        }
        groups.remove(NONE);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        groups.forEach((department, group) -> rows.add(
                Answer.row(CompanyTables.departmentName(department), group.paths, group.located, group.weight)));
        return Answer.anyOf(rows, TablesJourney.DEPARTMENTS_LIMIT);
    }

    /** People ask as often as they have acquaintances. */
    @Override
    public Map<String, Object> ordinaryInput(Query query, RandomGenerator random) {
        while (true) {
            int link = random.nextInt(churn.fixed(), churn.count());
            if (fitsBudget(query, knows.source(link))) {
                return around(query, link);
            }
        }
    }

    @Override
    public List<Input> specialInputs(Query query) {
        int hub = tables.founders() + Draws.scatter(0, tables.vertices() - tables.founders());
        List<Input> inputs = new ArrayList<>();
        IntStream.concat(IntStream.range(0, CompanyTables.SHAPED), IntStream.of(NOBODY, hub))
                .filter(person -> query.isRefused() ? person != NOBODY : fitsBudget(query, person))
                .forEach(person -> {
                    inputs.add(new Input(Input.Kind.AWKWARD, of(query, person, true, "nowhere")));
                    Arrays.stream(knows.edges(person, Way.OUT))
                            .limit(3)
                            .forEach(link -> inputs.add(new Input(Input.Kind.AWKWARD, around(query, link))));
                });
        if (!query.isRefused()) {
            Map<String, Object> fromHub = of(query, hub, true, "nowhere");
            inputs.add(Input.exceeding(Limit.EXPANDED_EDGES, 100, fromHub));
            if (query.id().equals(DEPARTMENTS.id()) && twoHopPaths(hub) > 2 * MAX_EXPANDED_EDGES) {
                inputs.add(new Input(Input.Kind.OVER_BUDGET, fromHub));
            }
        }
        Draws.of("founders", 0)
                .ints(FOUNDER_INPUTS, churn.fixed() / 2, churn.fixed())
                .forEach(link -> inputs.add(new Input(Input.Kind.SAME_AT_EVERY_TIER, around(query, link))));
        return inputs;
    }

    private boolean fitsBudget(Query query, int person) {
        return !query.id().equals(DEPARTMENTS.id()) || twoHopPaths(person) <= MAX_PATHS_OF_A_SAMPLE;
    }

    private long twoHopPaths(int person) {
        return Arrays.stream(knows.edges(person, Way.OUT))
                .mapToLong(link -> knows.edges(knows.target(link), Way.OUT).length)
                .sum();
    }

    /** From the source of a row, and with a filter that its target passes. */
    private Map<String, Object> around(Query query, int link) {
        Person other = tables.person(knows.target(link));
        return of(query, knows.source(link), other.active(), Objects.requireNonNullElse(other.country(), "DE"));
    }

    private static Map<String, Object> of(Query query, long person, boolean active, String country) {
        return query.id().equals(DEPARTMENTS.id())
                ? Map.of("person", person)
                : Map.of("person", person, "active", active, "country", country);
    }
}
