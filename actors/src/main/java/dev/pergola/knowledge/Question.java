package dev.pergola.knowledge;

/**
 * The ready-made questions, in GQL. Each takes {@code $id}, {@code $at}, {@code $confidence} and {@code $limit}.
 *
 * <p>Other elements of the graph may use a field's name for another kind of value, and comparing such a property directly
 * with a parameter is a {@code type_error}. So an ID comes through a variable, and any other field through {@code coalesce}.
 */
enum Question {
    EVIDENCE(
            Kind.ENTITY,
            "(:Entity {id: id})" + edge("a", "ASSERTS") + claim("") + evidence("SUPPORTED_BY|CONTRADICTS"),
            "a.confidence, ",
            "confidence DESC"),
    STANCES(
            Kind.CLAIM,
            claim(" AND c.id = id") + evidence("SUPPORTED_BY|CONTRADICTS"),
            "",
            "supports DESC, confidence DESC"),
    SHORTEST_CHAIN(
            Kind.ALIAS,
            "(:Alias {id: id})" + edge("n", "ALIAS_OF") + "()" + edge("a", "ASSERTS") + claim("")
                    + evidence("SUPPORTED_BY"),
            "n.confidence, a.confidence, ",
            "path_length(p), confidence DESC");

    static final String RETRACTION =
            find(Kind.CLAIM) + " WHERE " + before("v.retracted_at") + " SET v.retracted_at = $at, v.retracted_by = $by";

    private static final String LET_ID = "LET id = $id ";

    /** The kind of the vertex that {@code $id} names. */
    final Kind about;

    final String text;

    Question(Kind about, String pattern, String confidences, String order) {
        this.about = about;
        this.text = LET_ID + "MATCH p = " + pattern + " WHERE z:Source OR NOT EXISTS { (z)-[:CHUNK_OF]->() }"
                + " RETURN p, c, e:SUPPORTED_BY AS supports, least(" + confidences
                + "c.confidence, e.confidence) AS confidence"
                + " ORDER BY " + order + ", c.id, z.id, e.id LIMIT $limit";
    }

    /** Binds {@code v} to the vertex that {@code $id} names. */
    static String find(Kind kind) {
        return LET_ID + "MATCH (v:" + kind.label() + " {id: id})";
    }

    private static String claim(String condition) {
        return "(c:Claim WHERE " + holds("c") + " AND " + before("c.retracted_at") + condition + ")";
    }

    private static String evidence(String labels) {
        return edge("e", labels) + "()-[:CHUNK_OF]->{0,1}(z)";
    }

    private static String edge(String variable, String labels) {
        return "-[" + variable + ":" + labels + " WHERE " + holds(variable) + "]->";
    }

    private static String holds(String variable) {
        return ("coalesce(#.confidence, NULL) >= $confidence AND coalesce(#.valid_from, NULL) <= $at AND "
                        + before("#.valid_to"))
                .replace("#", variable);
    }

    private static String before(String end) {
        return "coalesce($at < coalesce(" + end + ", NULL), TRUE)";
    }
}
