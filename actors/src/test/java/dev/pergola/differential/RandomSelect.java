package dev.pergola.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Random queries in SQL over the tables of {@link SelectDifferentialTest}. Every source and every query has the integers
 * a and b and the text s. Where H2 lacks a form, the text holds two spellings: «ours‖H2's».
 */
final class RandomSelect {
    private static final Pattern CHOICE = Pattern.compile("«([^«‖»]*)‖([^«‖»]*)»");
    private static final List<String> TABLES = List.of("t0", "t1", "t2", "t3");

    /** A name in FROM. A stored table also has id, the decimal d and the date dt. */
    private record Range(String name, boolean stored) {}

    private final Dice dice;
    private final List<String> common = new ArrayList<>();
    private int names;
    private boolean ordered;

    RandomSelect(Dice dice) {
        this.dice = dice;
    }

    static String spelling(String text, boolean ours) {
        String shorter = CHOICE.matcher(text).replaceAll(ours ? "$1" : "$2");
        return shorter.equals(text) ? text : spelling(shorter, ours);
    }

    /** Whether the last statement fixes the order of its rows. */
    boolean ordered() {
        return ordered;
    }

    String statement() {
        common.clear();
        names = 0;
        List<String> with = new ArrayList<>();
        while (with.size() < 2 && dice.percent(15)) {
            String name = name();
            with.add(name + "(a, b, s) AS (" + query(1) + ")");
            common.add(name);
        }
        ordered = dice.percent(30);
        return (with.isEmpty() ? "" : "WITH " + String.join(", ", with) + " ") + body(2) + (ordered ? order() : "");
    }

    /** H2 would move an outer condition past the LIMIT of a UNION. */
    private String query(int depth) {
        return dice.percent(85) ? body(depth) : "«‖SELECT * FROM (»" + body(depth) + "«‖) q»" + order();
    }

    private String order() {
        List<String> keys = new ArrayList<>(List.of(dice.pick("a", "1"), dice.pick("b", "2"), dice.pick("s", "3")));
        keys.add(keys.remove(dice.below(3)));
        keys.replaceAll(key -> key + direction());
        int count = dice.below(6);
        return " ORDER BY " + String.join(", ", keys)
                + dice.pick("", " LIMIT " + count, " LIMIT 4 OFFSET " + count, " OFFSET 1 ROW FETCH NEXT 5 ROWS ONLY");
    }

    private String direction() {
        return dice.maybe(40, " DESC") + dice.maybe(30, dice.pick(" NULLS FIRST", " NULLS LAST"));
    }

    private String body(int depth) {
        if (depth == 0 || dice.percent(80)) {
            return block(depth);
        }
        String left = block(depth - 1);
        String right = block(depth - 1);
        String operator = dice.pick(" EXCEPT ", " INTERSECT ");
        if (dice.percent(25)) {
            String numbered = "SELECT a, b, s, row_number() OVER (PARTITION BY a, b, s) n FROM (%s) q";
            return "«" + left + operator + "ALL " + right + "‖SELECT a, b, s FROM (" + numbered.formatted(left)
                    + operator + numbered.formatted(right) + ") q»";
        }
        return left
                + dice.pick(" UNION ", " UNION ALL ", operator)
                + right
                + (dice.percent(25) ? dice.pick(" UNION ", " UNION ALL ", operator) + block(0) : "");
    }

    private String block(int depth) {
        List<Range> ranges = new ArrayList<>();
        String rows = " FROM " + from(depth, ranges, true)
                + (dice.percent(60) ? " WHERE " + condition(ranges, 2, depth) : "");
        String number = number(ranges, 1, 0);
        String text = text(ranges, 1);
        int form = dice.below(10);
        if (form < 2) {
            String key = column(ranges, dice.pick("a", "b"));
            String other = column(ranges, "s");
            String measure = dice.percent(20) ? "rank() OVER (ORDER BY count(*))" : aggregate(ranges);
            return "SELECT " + key + dice.maybe(30, " + 1") + " AS a, " + measure + " AS b, " + other + " AS s" + rows
                    + " GROUP BY " + key + ", " + other
                    + (dice.percent(40) ? " HAVING " + aggregate(ranges) + relation() + dice.below(4) : "");
        } else if (form == 2) {
            return "SELECT " + aggregate(ranges) + " AS a, count(*) AS b, " + dice.pick("min(", "max(") + text
                    + ") AS s" + rows;
        } else if (form == 3) {
            String key = column(ranges, "a");
            String other = column(ranges, "s");
            String window = dice.percent(50)
                    ? "PARTITION BY " + other + " ORDER BY " + key + direction()
                    : "ORDER BY " + key + direction() + ", " + other;
            return "SELECT " + key + " AS a, " + dice.pick("row_number", "rank", "dense_rank") + "() OVER (" + window
                    + ") AS b, " + other + " AS s" + rows;
        }
        return "SELECT " + dice.maybe(20, "DISTINCT ") + number + " AS a, " + number(ranges, 2, depth) + " AS b, "
                + text + " AS s" + rows;
    }

    private String aggregate(List<Range> ranges) {
        String value = column(ranges, dice.pick("a", "b"));
        return dice.pick(
                "count(*)",
                dice.pick("count(", "sum(", "min(", "max(") + dice.maybe(30, "DISTINCT ") + value + ")",
                "count(*) FILTER (WHERE " + value + " > 1)");
    }

    private String from(int depth, List<Range> ranges, boolean commas) {
        List<Range> joined = new ArrayList<>();
        StringBuilder text = new StringBuilder(source(depth, joined));
        for (int joins = dice.below(depth == 0 ? 2 : 4); joins > 0; joins--) {
            String kind = dice.pick(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT OUTER JOIN ", " RIGHT JOIN ");
            List<Range> left = List.copyOf(joined);
            List<Range> right = new ArrayList<>();
            String source = source(depth, right);
            if (dice.percent(10)) {
                source = "(" + source + dice.pick(" JOIN ", " LEFT JOIN ") + source(0, right) + " ON "
                        + equality(right.subList(0, 1), right.subList(1, 2)) + ")";
            }
            joined.addAll(right);
            String on = dice.percent(15)
                    ? condition(joined, 1, 0)
                    : equality(left, right) + (dice.percent(30) ? " AND " + condition(joined, 1, 0) : "");
            text.append(kind).append(source).append(" ON ").append(on);
        }
        ranges.addAll(joined);
        if (commas && ranges.size() < 3 && dice.percent(15)) {
            text.append(dice.pick(", ", " CROSS JOIN ")).append(source(0, ranges));
        }
        return text.toString();
    }

    private String equality(List<Range> left, List<Range> right) {
        return dice.percent(15)
                ? column(left, "s") + " = " + column(right, "s")
                : integer(left) + dice.maybe(10, " + 1") + " = " + integer(right);
    }

    private String source(int depth, List<Range> ranges) {
        String name = name();
        int form = dice.below(depth == 0 ? 13 : 20);
        ranges.add(new Range(name, form < 9));
        String source =
                switch (form) {
                    case 9 -> common.isEmpty() ? "v0" : dice.pick(common);
                    case 10 -> dice.pick("v0", "v1");
                    case 11, 12 -> graphTable();
                    case 13 -> fullJoin(depth - 1);
                    case 14 -> lateral();
                    case 15 -> using();
                    case 16, 17, 18, 19 -> "(" + query(depth - 1) + ")";
                    default -> dice.pick(TABLES);
                };
        return source + " " + name;
    }

    /** The rows of t1 are edges from a to b between those of t0. */
    private String graphTable() {
        String graph = dice.pick("native", "mapped");
        String edges = "t1 e JOIN t0 x ON x.id = e.a JOIN t0 y ON y.id = e.b";
        if (dice.percent(70)) {
            String columns = dice.pick("x.id", "x.a", "e.id") + " AS a, " + dice.pick("y.id", "y.b + 1") + " AS b, "
                    + dice.pick("x.s", "e.s") + " AS s";
            return "«GRAPH_TABLE (%s MATCH (x IS t0)-[e IS t1]->(y) COLUMNS (%s))‖(SELECT %2$s FROM %s)»"
                    .formatted(graph, columns, edges);
        }
        return ("«GRAPH_TABLE (%s MATCH (x IS t0)-[]->{1,2}(y) COLUMNS (x.id AS a, y.id AS b, y.s))‖(SELECT x.id a,"
                        + " y.id b, y.s FROM %s UNION ALL SELECT x.id, z.id, z.s FROM %2$s JOIN t1 f ON f.a = y.id JOIN"
                        + " t0 z ON z.id = f.b)»")
                .formatted(graph, edges);
    }

    private String fullJoin(int depth) {
        List<Range> sides = new ArrayList<>(List.of(new Range(name(), true)));
        String left = dice.pick(TABLES) + " " + sides.get(0).name();
        String right = source(depth, sides);
        String on = " ON " + equality(sides.subList(0, 1), sides.subList(1, 2))
                + (dice.percent(30) ? dice.pick(" AND ", " OR ") + condition(sides, 0, 0) : "");
        String head = "SELECT " + number(sides, 1, 0) + " AS a, " + integer(sides) + " AS b, " + text(sides, 1)
                + " AS s FROM ";
        return "(«" + head + left + " FULL JOIN " + right + on + "‖" + head + left + " LEFT JOIN " + right + on
                + " UNION ALL " + head + right + " LEFT JOIN " + left + on + " WHERE "
                + sides.get(0).name() + ".id IS NULL»)";
    }

    private String lateral() {
        String outer = dice.pick(TABLES) + " l";
        String rows = " FROM " + dice.pick(TABLES) + " r WHERE r.a" + relation() + "l.b";
        return switch (dice.below(3)) {
            case 0 ->
                "(SELECT l.a, «m.b‖(SELECT sum(r.b)%s)» AS b, l.s FROM %s«, LATERAL (SELECT sum(r.b) b%1$s) m‖»)"
                        .formatted(rows, outer);
            case 1 ->
                ("(SELECT l.a, «m.b‖(SELECT r.b%s ORDER BY r.b LIMIT 1)» AS b, l.s FROM %s« LEFT JOIN LATERAL (SELECT"
                                + " r.b%1$s ORDER BY r.b LIMIT 1) m ON true‖»)")
                        .formatted(rows, outer);
            default ->
                ("(SELECT l.a, m.b, l.s FROM %s %s «GRAPH_TABLE (%s MATCH (x IS t0 WHERE x.id = l.a)<-[e]-(y) COLUMNS"
                                + " (y.b)) m ON true‖(SELECT x.id, y.b FROM t1 e JOIN t0 x ON x.id = e.b JOIN t0 y ON"
                                + " y.id = e.a) m ON m.id = l.a»)")
                        .formatted(outer, dice.pick("JOIN", "LEFT JOIN"), dice.pick("native", "mapped"));
        };
    }

    private String using() {
        String kind = dice.pick(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ");
        return "(SELECT «a‖" + (kind.contains("RIGHT") ? "r.a" : "l.a") + "», l.b, r.s FROM " + dice.pick(TABLES) + " l"
                + kind + dice.pick(TABLES) + " r USING (a" + dice.maybe(30, ", s") + "))";
    }

    private String condition(List<Range> ranges, int size, int depth) {
        int form = dice.below(size == 0 ? 9 : depth == 0 ? 13 : 18);
        String not = dice.maybe(35, " NOT");
        return switch (form) {
            case 0, 1 -> integer(ranges) + relation() + number(ranges, size, 0);
            case 2 -> integer(ranges) + " = " + dice.below(6);
            case 3 -> column(ranges, dice.pick("a", "b", "s")) + " IS" + not + " NULL";
            case 4 -> integer(ranges) + not + " IN (1, " + dice.below(5) + dice.maybe(20, ", NULL") + ")";
            case 5 -> integer(ranges) + not + " BETWEEN " + dice.below(3) + " AND " + integer(ranges);
            case 6 -> text(ranges, size) + dice.pick(not + " LIKE 'a%'", not + " LIKE '_b'", relation() + "'b'");
            case 7 -> integer(ranges) + " IS" + not + " DISTINCT FROM " + integer(ranges);
            case 8 -> typed(dice.pick(ranges));
            case 9, 10, 11 ->
                "(" + condition(ranges, size - 1, depth) + dice.pick(" AND ", " AND ", " OR ")
                        + condition(ranges, size - 1, depth) + ")";
            case 12 -> "NOT (" + condition(ranges, size - 1, depth) + ")";
            case 13, 14 -> not + " EXISTS " + subquery(ranges, depth - 1, false);
            case 15, 16 -> integer(ranges) + not + " IN " + subquery(ranges, depth - 1, false);
            // Without the sum, H2 answers = ALL from an index, and so loses every row if the subquery has none.
            default ->
                integer(ranges) + "«‖ + 0»" + relation() + dice.pick("ANY ", "ALL ")
                        + subquery(ranges, depth - 1, false);
        };
    }

    private String typed(Range range) {
        return !range.stored()
                ? dice.pick("TRUE", range.name() + ".b > 1")
                : range.name()
                        + dice.pick(
                                ".d" + relation() + dice.pick("1.5", "2", range.name() + ".a"),
                                ".dt" + relation() + "DATE '2024-01-03'");
    }

    private String subquery(List<Range> outer, int depth, boolean scalar) {
        List<Range> own = new ArrayList<>();
        String from = from(0, own, false);
        List<Range> all = new ArrayList<>(own);
        all.addAll(outer);
        String where = dice.percent(65)
                ? equality(own, outer) + (dice.percent(40) ? " AND " + condition(all, 1, depth) : "")
                : condition(dice.percent(50) ? own : all, 1, depth);
        return "(SELECT " + (scalar ? aggregate(own) : integer(own)) + " FROM " + from + " WHERE " + where + ")";
    }

    private String number(List<Range> ranges, int size, int depth) {
        return switch (dice.below(size == 0 ? 5 : depth == 0 ? 9 : 10)) {
            case 0 -> "(" + dice.below(5) + " + 0)";
            case 5 -> "(" + integer(ranges) + dice.pick(" + ", " - ", " * ") + number(ranges, size - 1, depth) + ")";
            case 6 -> "coalesce(" + integer(ranges) + ", " + number(ranges, size - 1, depth) + ")";
            case 7 ->
                "CASE WHEN " + condition(ranges, size - 1, 0) + " THEN " + integer(ranges) + dice.maybe(70, " ELSE 2")
                        + " END";
            case 8 ->
                dice.pick("abs(%s - 2)", "nullif(%s, 1)", "(«%s‖CAST(%1$s AS BIGINT)» / 2)")
                        .formatted(integer(ranges));
            case 9 -> subquery(ranges, depth - 1, true);
            default -> integer(ranges);
        };
    }

    private String text(List<Range> ranges, int size) {
        String column = column(ranges, "s");
        return size == 0 || dice.percent(70)
                ? column
                : dice.pick("upper(%s)", "(%s || 'b')", "coalesce(%s, 'c')").formatted(column);
    }

    private String integer(List<Range> ranges) {
        Range range = dice.pick(ranges);
        return range.name() + "." + (range.stored() && dice.percent(30) ? "id" : dice.pick("a", "b"));
    }

    private String column(List<Range> ranges, String name) {
        return dice.pick(ranges).name() + "." + name;
    }

    private String relation() {
        return dice.pick(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String name() {
        return "r" + names++;
    }
}
