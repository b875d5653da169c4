package dev.pergola.query.define;

import dev.pergola.query.bind.TableNames;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables' schema while one statement changes it. It hands out labels, properties and indexes. */
final class Draft {
    private static final int MAX_KEY_COLUMNS = 32;

    /** So that a name with a suffix, or joined to another, stays within the limit on names. */
    private static final int MAX_STEM = 400;

    private final GraphReader stored;
    private Schema schema;

    Draft(GraphReader stored) {
        this.stored = stored;
        this.schema = stored.schema();
    }

    Schema schema() {
        return schema;
    }

    TableCatalog catalog() {
        return schema.catalog();
    }

    void replace(Schema next) {
        schema = next;
    }

    void put(TableCatalog catalog) {
        schema = schema.withCatalog(catalog);
    }

    void put(Table table) {
        put(catalog().with(table));
    }

    /** The table as it now is. */
    Table table(int label) {
        return Objects.requireNonNull(catalog().tableWith(label));
    }

    /** Whether a table or a view has the name. */
    boolean has(Name name) {
        return catalog().table(name.text(), name.quoted()) != null
                || catalog().view(name.text(), name.quoted()) != null;
    }

    void requireFree(Name name) {
        NameTable.checkName(name.text());
        if (has(name)) {
            throw name.at()
                    .error(
                            ErrorCode.ALREADY_EXISTS,
                            "There is already a table or a view named " + name.text()
                                    + ". Choose another name, or add IF NOT EXISTS.");
        }
    }

    /** A label that has no rows. Names are never taken back, so one that a dropped table has left is used again. */
    int newLabel(String table) {
        NameTable labels = schema.labels(ElementKind.VERTEX);
        String name = firstFree(table, "#", candidate -> {
            int label = labels.find(candidate, true);
            return label == NameTable.UNKNOWN
                    || (catalog().tableWith(label) == null && stored.count(ElementKind.VERTEX, label) == 0);
        });
        schema = schema.withLabels(ElementKind.VERTEX, List.of(name));
        return schema.labels(ElementKind.VERTEX).find(name, true);
    }

    /** Only a new table may use a property again: rows keep the values of a column that has been dropped. */
    int newProperty(Table table, String column, ColumnType type, boolean newTable) {
        String label = schema.labels(ElementKind.VERTEX).name(table.label());
        String name = firstFree(shortened(label) + "." + column, "#", candidate -> {
            int property = schema.properties().find(candidate, true);
            return property == NameTable.UNKNOWN
                    || (newTable
                            && (schema.kindsHeld(ElementKind.VERTEX, property) & ~type.kinds()) == 0
                            && catalog().tables().stream().allMatch(other -> other.positionOf(property) < 0));
        });
        schema = schema.withProperties(List.of(name));
        return schema.properties().find(name, true);
    }

    TableColumn.Identity newIdentity(long start, long increment, boolean always) {
        int counter = catalog().nextCounter();
        put(catalog().withCounterTaken());
        return new TableColumn.Identity(counter, start, increment, always);
    }

    /** The name that was given, which must be free, or else one like {@code person_name_key}. */
    String nameFor(@Nullable Name given, Table table, IntList properties, String suffix) {
        Predicate<String> free = name -> schema.index(name) == null
                && table.constraints().stream().noneMatch(other -> other.name().equalsIgnoreCase(name));
        if (given == null) {
            List<String> words = new ArrayList<>(table.namesOf(properties));
            words.add(0, table.name());
            words.add(suffix);
            return firstFree(String.join("_", words), "", free);
        }
        NameTable.checkName(given.text());
        if (!free.test(given.text())) {
            throw given.at()
                    .error(
                            ErrorCode.ALREADY_EXISTS,
                            "There is already an index or a constraint named " + given.text()
                                    + ". Choose another name.");
        }
        return given.text();
    }

    int addIndex(String name, int label, IntList properties, boolean unique) {
        return addIndex(name, label, properties, unique, null);
    }

    int addIndex(String name, int label, IntList properties, boolean unique, @Nullable SearchOptions search) {
        int id = schema.nextIndexId();
        schema = schema.withIndex(new IndexDefinition(
                        id, name, ElementKind.VERTEX, label, properties, unique, IndexDefinition.State.READY, search))
                .withCatalog(catalog().copy());
        return id;
    }

    void dropIndex(IndexDefinition index) {
        schema = schema.withIndex(index.in(IndexDefinition.State.DROPPING))
                .withCatalog(catalog().copy());
    }

    /** The properties of the columns of a key or an index. */
    static IntList propertiesOf(Table table, List<Name> columns) {
        if (columns.size() > MAX_KEY_COLUMNS) {
            throw columns.get(MAX_KEY_COLUMNS)
                    .at()
                    .error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "A key or an index is past the limit of " + MAX_KEY_COLUMNS + " columns.");
        }
        return IntList.of(TableNames.distinctColumns(table, columns).stream()
                .mapToInt(TableColumn::property)
                .toArray());
    }

    private static String firstFree(String wanted, String separator, Predicate<String> free) {
        String stem = shortened(wanted);
        String name = stem;
        for (int number = 2; !free.test(name); number++) {
            name = stem + separator + number;
        }
        return name;
    }

    private static String shortened(String name) {
        return name.codePointCount(0, name.length()) <= MAX_STEM
                ? name
                : name.substring(0, name.offsetByCodePoints(0, MAX_STEM));
    }
}
