package dev.pergola.soak.search;

import dev.pergola.Pergola;
import dev.pergola.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Documents that are written again and again. A revision has a word and a vector that no other has, and every fourth
 * deletes its document. A counter vertex, changed in the same commit, says which revision is the current one.
 */
final class Revisions {
    static final int DOCUMENTS = 600;

    private static final int DIMENSIONS = 8;
    private static final int EARLIER_REVISIONS_SOUGHT = 2;

    private Revisions() {}

    static void declare(Pergola db) {
        db.execute(
                "CREATE UNIQUE INDEX doc_id ON VERTEX Doc (id); CREATE UNIQUE INDEX counter_id ON VERTEX Counter (id);"
                        + " CREATE FULLTEXT INDEX words ON VERTEX Doc (text) OPTIONS (analyzer => 'plain');"
                        + " CREATE VECTOR INDEX meaning ON VERTEX Doc (vector) OPTIONS (similarity => 'euclidean', dimensions => "
                        + DIMENSIONS + ")");
    }

    /** By ID; -1 for a document that was never written. */
    static long[] current(Pergola db) {
        long[] revisions = new long[DOCUMENTS];
        Arrays.fill(revisions, -1);
        for (Row row : db.execute("MATCH (c:Counter) RETURN c.id, c.revision")) {
            revisions[(int) row.getLong(0)] = row.getLong(1);
        }
        return revisions;
    }

    /** One commit for all of the documents. */
    static void write(Pergola db, int[] ids, long[] revisions) {
        List<Map<String, Object>> all = IntStream.of(ids)
                .mapToObj(id -> Map.<String, Object>of(
                        "id",
                        id,
                        "revision",
                        revisions[id],
                        "deletes",
                        deletes(revisions[id]),
                        "text",
                        "every " + wordOf(id, revisions[id]),
                        "vector",
                        vectorOf(id, revisions[id])))
                .toList();
        db.execute(
                "START TRANSACTION;"
                        + " FOR r IN $all MERGE (c:Counter {id: r.id}) SET c.revision = r.revision;"
                        + " FOR r IN $all FILTER r.deletes MATCH (d:Doc {id: r.id}) DELETE d;"
                        + " FOR r IN $all FILTER NOT r.deletes MERGE (d:Doc {id: r.id}) SET d.text = r.text, d.vector = r.vector;"
                        + " COMMIT",
                Map.of("all", all));
    }

    /** Throws unless both indexes find this revision of the document, and none before it. */
    static void verify(Pergola db, int id, long revision) {
        for (long sought = Math.max(0, revision - EARLIER_REVISIONS_SOUGHT); sought <= revision; sought++) {
            boolean current = sought == revision && !deletes(revision);
            Map<String, ?> given = Map.of("word", wordOf(id, sought), "vector", vectorOf(id, sought), "exact", current);
            // A walk may miss a vector that is there, but must never find one that is not.
            for (String search : List.of(
                    "text_search('words', $word) YIELD vertex",
                    "vector_search('meaning', $vector, exact => $exact) YIELD vertex, score FILTER score = 1 ")) {
                List<Object> found = column(db, "CALL " + search + " RETURN vertex.id", given);
                if (!found.equals(current ? List.of((long) id) : List.of())) {
                    throw new IllegalStateException("At revision " + revision + " of document " + id + ", " + search
                            + " for revision " + sought + " found " + found);
                }
            }
        }
    }

    /** Throws unless a word that all have, and any vector, find just the documents that are there. */
    static void verifyAll(Pergola db, long[] revisions) {
        List<Long> there = LongStream.range(0, DOCUMENTS)
                .filter(id -> revisions[(int) id] >= 0 && !deletes(revisions[(int) id]))
                .boxed()
                .toList();
        for (String search : List.of("text_search('words', 'every'", "vector_search('meaning', $vector")) {
            List<Object> found = column(
                    db,
                    "CALL " + search + ", k => 9999) YIELD vertex RETURN vertex.id AS id ORDER BY id",
                    Map.of("vector", vectorOf(0, 0)));
            if (!found.equals(there)) {
                throw new IllegalStateException(search + ") found " + found + ", but there are " + there);
            }
        }
    }

    private static List<Object> column(Pergola db, String text, Map<String, ?> parameters) {
        return db.execute(text, parameters).rows().stream()
                .map(row -> row.get(0))
                .toList();
    }

    private static boolean deletes(long revision) {
        return revision % 4 == 3;
    }

    /** In letters, since digits would be a word of their own. */
    private static String wordOf(int id, long revision) {
        StringBuilder word = new StringBuilder();
        Long.toString(revision * DOCUMENTS + id).chars().forEach(digit -> word.append((char) (digit - '0' + 'a')));
        return word.toString();
    }

    private static double[] vectorOf(int id, long revision) {
        return new SplittableRandom(revision * DOCUMENTS + id)
                .doubles(DIMENSIONS)
                .toArray();
    }
}
