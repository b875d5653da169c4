package dev.pergola.query.bind;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.mapping.MappedGraph;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.mapping.MappingText;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Schema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The property graphs that the tables' catalog defines. Each is bound once for a version of the schema. Thread-safe. */
public final class Mappings {
    private static final Cache<Schema, Map<String, Mapping>> BOUND =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private Mappings() {}

    /** The graph for one statement to read, or null if there is no such mapping. */
    public static @Nullable GraphReader reader(GraphReader tables, String name, boolean quoted, Budget budget) {
        Mapping mapping = find(tables.schema(), name, quoted);
        return mapping == null ? null : new MappedGraph(mapping, tables, budget);
    }

    public static @Nullable Mapping find(Schema tables, String name, boolean quoted) {
        Definition definition = tables.catalog().mapping(name, quoted);
        if (definition == null) {
            return null;
        }
        Map<String, Mapping> bound = BOUND.get(tables, schema -> new ConcurrentHashMap<>());
        Mapping mapping = bound.get(definition.name());
        return mapping != null ? mapping : bound.computeIfAbsent(definition.name(), key -> bind(definition, tables));
    }

    /** The schema with the statement's mapping, which is checked. What its users should know is added to the warnings. */
    public static Schema create(Statement.CreateMapping statement, Schema tables, List<String> warnings) {
        Name name = statement.graph().name();
        Definition existing = tables.catalog().mapping(name.text(), name.quoted());
        if (existing != null && statement.ifNotExists()) {
            return tables;
        } else if (existing != null && !statement.replace()) {
            throw name.at()
                    .error(
                            ErrorCode.ALREADY_EXISTS,
                            "There is already a property graph named " + existing.name()
                                    + ". Choose another name, or use CREATE OR REPLACE.");
        }
        String exact = existing == null ? name.text() : existing.name();
        Mapping mapping = MappingBinder.bind(exact, statement.graph(), tables);
        Definition definition = new Definition(
                exact,
                MappingText.definition(mapping),
                List.of(),
                tables.properties().size());
        // What is stored is longer than what was given, and must be within the limits too.
        bind(definition, tables);
        warnings.addAll(mapping.warnings());
        return tables.withCatalog(tables.catalog().withMapping(exact, definition));
    }

    public static Schema drop(Name name, boolean ifExists, Schema tables) {
        Definition existing = tables.catalog().mapping(name.text(), name.quoted());
        if (existing == null && !ifExists) {
            throw name.at()
                    .error(
                            ErrorCode.GRAPH_NOT_FOUND,
                            absence(name.text(), tables) + " To drop a graph with its data, use DROP GRAPH.");
        }
        return existing == null ? tables : tables.withCatalog(tables.catalog().withMapping(existing.name(), null));
    }

    /** Says that there is no such mapping. */
    public static String absence(String name, Schema tables) {
        List<String> known =
                tables.catalog().mappings().stream().map(Definition::name).toList();
        return "There is no property graph over tables named " + name + "." + Spelling.nearest(name, known);
    }

    /** Refuses a schema in which a mapping has lost something that it needs. */
    public static void requireIntact(Definition definition, Schema tables) {
        try {
            bind(definition, tables);
        } catch (CodedException broken) {
            throw new CodedException(
                    ErrorCode.DEPENDENT_OBJECTS,
                    "This change would break the property graph " + definition.name() + ". " + Position.reasonOf(broken)
                            + " Drop or replace the property graph first.");
        }
    }

    private static Mapping bind(Definition definition, Schema tables) {
        Statement.CreateMapping statement = (Statement.CreateMapping)
                QueryParser.parse(definition.text()).get(0).statement();
        Schema seen = tables.withCatalog(tables.catalog().asSeenBy(definition));
        return MappingBinder.bind(definition.name(), statement.graph(), seen);
    }
}
