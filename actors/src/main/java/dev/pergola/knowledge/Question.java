package dev.pergola.knowledge;

/** The ready-made questions, in GQL. Each takes {@code $id}, {@code $at} and {@code $confidence}. */
enum Question {
    EVIDENCE(
            Kind.ENTITY,
            "(:Entity {id: $id})" + edge("a", "ASSERTS") + claim("") + evidence("SUPPORTED_BY|CONTRADICTS"),
            "a.confidence, ",
            "confidence DESC"),
    STANCES(
            Kind.CLAIM,
            claim(" AND c.id = $id") + evidence("SUPPORTED_BY|CONTRADICTS"),
            "",
            "supports DESC, confidence DESC"),
    SHORTEST_CHAIN(
            Kind.ALIAS,
            "(:Alias {id: $id})" + edge("n", "ALIAS_OF") + "()" + edge("a", "ASSERTS") + claim("")
                    + evidence("SUPPORTED_BY"),
            "n.confidence, a.confidence, ",
            "path_length(p), confidence DESC");

    /** The kind of the vertex that {@code $id} names. */
    final Kind about;

    final String text;

    Question(Kind about, String pattern, String confidences, String order) {
        this.about = about;
        this.text = "MATCH p = " + pattern + " WHERE z:Source OR NOT EXISTS { (z)-[:CHUNK_OF]->() }"
                + " RETURN p, c, e:SUPPORTED_BY AS supports, least(" + confidences
                + "c.confidence, e.confidence) AS confidence"
                + " ORDER BY " + order + ", c.id, z.id, e.id";
    }

    private static String claim(String condition) {
        return "(c:Claim WHERE " + holds("c") + " AND (c.retracted_at IS NULL OR $at < c.retracted_at)" + condition
                + ")";
    }

    private static String evidence(String labels) {
        return edge("e", labels) + "()-[:CHUNK_OF]->{0,1}(z)";
    }

    private static String edge(String variable, String labels) {
        return "-[" + variable + ":" + labels + " WHERE " + holds(variable) + "]->";
    }

    private static String holds(String variable) {
        return "#.confidence >= $confidence AND #.valid_from <= $at AND (#.valid_to IS NULL OR $at < #.valid_to)"
                .replace("#", variable);
    }
}
