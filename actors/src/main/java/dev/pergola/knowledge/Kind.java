package dev.pergola.knowledge;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of vertex and of edge that a knowledge graph has. */
public enum Kind {
    ENTITY("Entity"),
    ALIAS("Alias"),
    CLAIM("Claim"),
    SOURCE("Source"),
    CHUNK("Chunk"),
    COMMUNITY("Community"),
    SUMMARY("Summary"),
    ASSERTS(List.of(ENTITY), List.of(CLAIM)),
    SUPPORTED_BY(List.of(CLAIM), List.of(SOURCE, CHUNK)),
    CONTRADICTS(List.of(CLAIM), List.of(SOURCE, CHUNK)),
    ALIAS_OF(List.of(ALIAS), List.of(ENTITY)),
    CHUNK_OF(List.of(CHUNK), List.of(SOURCE)),
    MEMBER_OF(List.of(ENTITY, CLAIM), List.of(COMMUNITY)),
    SUMMARIZED_BY(List.of(COMMUNITY), List.of(SUMMARY));

    /** The label that every vertex has beside its own, and within which IDs are unique. */
    static final String ANY_VERTEX = "Knowledge";

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Kind> sources;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Kind> targets;

    Kind(String label) {
        this.label = label;
        this.sources = List.of();
        this.targets = List.of();
    }

    Kind(List<Kind> sources, List<Kind> targets) {
        this.label = name();
        this.sources = sources;
        this.targets = targets;
    }

    public String label() {
        return label;
    }

    public boolean isEdge() {
        return !sources.isEmpty();
    }

    static @Nullable Kind named(@Nullable Object name) {
        for (Kind kind : values()) {
            if (name instanceof String text && plain(text).equals(plain(kind.label))) {
                return kind;
            }
        }
        return null;
    }

    /** A name without its case and separators, so that {@code validFrom} is {@code valid_from}. */
    static String plain(String name) {
        return name.replace("_", "").replace(".", "").replace(" ", "").toLowerCase(Locale.ROOT);
    }
}
