package dev.pergola.query.load.document;

import java.util.List;
import java.util.Locale;

/** A key of the objects in one file: what it may mean, and the column that it has in each table. */
final class JsonKey {
    static final int NO_END = -1;
    /** Graphify's pair, which gives the true direction of the pair after it. */
    static final int TRUE_DIRECTION = 0;
    /** So common as properties that they do not make a record an edge. */
    static final int START_AND_END = 11;

    /** Pairs of a source and a target. The first that an object has both of gives its ends. */
    static final List<String> ENDS = List.of(
            "_src",
            "_tgt",
            "source",
            "target",
            "~from",
            "~to",
            ":start_id",
            ":end_id",
            "from",
            "to",
            "src",
            "dst",
            "startnode",
            "endnode",
            "fromid",
            "toid",
            "sourceid",
            "targetid",
            "source_id",
            "target_id",
            "_from",
            "_to",
            "start",
            "end");

    /** What a key says about its element, if it stands outside the element's properties. */
    enum Meaning {
        NONE,
        ID,
        LABELS,
        TYPE,
        PROPERTIES
    }

    final String name;
    /** Whether it stands in an object of properties. */
    final boolean inner;

    final Meaning meaning;
    /** Its index in {@link #ENDS}. */
    final int end;

    int vertexColumn = -1;
    int edgeColumn = -1;

    JsonKey(String name, boolean inner) {
        this.name = name;
        this.inner = inner;
        String word = inner ? "" : name.strip().toLowerCase(Locale.ROOT);
        end = ENDS.indexOf(word);
        meaning = switch (word) {
            case "id", "~id", ":id" -> Meaning.ID;
            case "labels", "~label", ":label", ":type" -> Meaning.LABELS;
            case "type" -> Meaning.TYPE;
            case "properties" -> Meaning.PROPERTIES;
            default -> Meaning.NONE;
        };
    }
}
