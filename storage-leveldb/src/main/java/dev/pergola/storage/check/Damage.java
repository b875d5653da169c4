package dev.pergola.storage.check;

import java.util.Locale;

/** The ways in which a graph's keys can disagree. */
public enum Damage {
    /** A record or the header cannot be read, or uses a name that the schema lacks. */
    UNREADABLE(false),
    /** An edge's source or target is not there. */
    MISSING_END_POINT(false),
    /** Two elements have the same key in a unique index. */
    DUPLICATE_KEY(false),
    /** A row of a table breaks its column's type, NOT NULL or a foreign key. */
    BROKEN_CONSTRAINT(false),
    /** A mapping of tables to a graph names something that they lack. */
    BROKEN_MAPPING(false),
    /** An edge lacks its outgoing or its incoming key. */
    MISSING_ADJACENCY(true),
    /** An outgoing or incoming key is for no edge, or differs from its edge. */
    STRAY_ADJACENCY(true),
    MISSING_LABEL_ENTRY(true),
    STRAY_LABEL_ENTRY(true),
    MISSING_INDEX_ENTRY(true),
    STRAY_INDEX_ENTRY(true),
    /** An element has an ID that the store would hand out again. */
    ID_MARK_BEHIND(true),
    /** A stored count, or the kinds that a property has held, differs from the records. */
    WRONG_STATISTIC(true),
    /** Keys lie in no page span, or pages that are marked exact differ from their keys. */
    WRONG_PAGE(true),
    /** The files of a full-text or vector index cannot be read, or differ from the records. */
    WRONG_SEARCH_INDEX(true);

    private final boolean repairable;

    Damage(boolean repairable) {
        this.repairable = repairable;
    }

    /** Whether the records say what is right, so that a repair mends it. */
    public boolean repairable() {
        return repairable;
    }

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
