package dev.pergola.query.syntax;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.SearchOptions;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@code CREATE INDEX} says of a full-text or vector index, on a graph or on a table. */
final class SearchIndexBuilder {
    private SearchIndexBuilder() {}

    /** Null for a range index. */
    static @Nullable SearchOptions build(
            Tokens tokens,
            GrammarParser.@Nullable IndexSortContext sort,
            GrammarParser.@Nullable IndexOptionsContext options,
            int properties) {
        if (sort == null || sort.UNIQUE() != null) {
            if (options != null) {
                throw tokens.error(options.start, "only a FULLTEXT or VECTOR index has OPTIONS.");
            }
            return null;
        } else if (sort.VECTOR() != null && properties != 1) {
            throw tokens.error(sort.start, "a VECTOR index is on one property or column.");
        }
        Map<String, @Nullable Object> given = new LinkedHashMap<>();
        for (int i = 0; options != null && i < options.name().size(); i++) {
            String name = tokens.name(options.name(i)).text().toLowerCase(Locale.ROOT);
            if (given.put(name, Constants.value(tokens, options.values.get(i))) != null) {
                throw tokens.error(options.name(i).start, "the option " + name + " is given twice. Keep one.");
            }
        }
        try {
            return SearchOptions.of(sort.getText().toLowerCase(Locale.ROOT), given);
        } catch (CodedException refused) {
            throw tokens.at(options != null ? options : sort)
                    .error(refused.code(), String.valueOf(refused.getMessage()));
        }
    }

    static boolean isUnique(GrammarParser.@Nullable IndexSortContext sort) {
        return sort != null && sort.UNIQUE() != null;
    }
}
