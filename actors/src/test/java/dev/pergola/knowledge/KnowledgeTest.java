package dev.pergola.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Vertex;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The knowledge contract on an embedded graph. A subclass may give another. */
public class KnowledgeTest {
    private static final Provenance BY = Provenance.of("test");
    private static final Belief SURE = Belief.since(day(0), 1);
    private static final Document PAPER = Document.of("papers", "p", "1");

    @TempDir
    protected Path folder;

    private Pergola db;
    private Knowledge knowledge;

    protected Pergola open() {
        return Pergola.open(folder.resolve("db"));
    }

    @BeforeEach
    void start() {
        db = open();
        knowledge = Knowledge.of(db.graph());
    }

    @AfterEach
    void stop() {
        db.close();
    }

    @Test
    void reportsEveryViolationTogetherAndWritesNothing() {
        knowledge.apply(List.of(Element.entity("e", "E", BY), Element.source("s", PAPER, BY)));

        String message = failure(
                "invalid_argument",
                () -> knowledge.apply(List.of(
                        Element.entity("fine", "Fine", BY),
                        Element.claim("c", "é".repeat(2049), new Belief(1.5, day(2), day(2)), Provenance.of(" ")),
                        Element.chunk("k", PAPER, BY),
                        Element.asserts("s", "nowhere", SURE, BY),
                        Element.alias("e", "Taken", BY),
                        Element.entity("fine", "Twice", BY),
                        Element.source("s", PAPER, BY).expecting(7),
                        Element.of(Map.of("kind", "Summary", "id", "u", "text", "All of it")),
                        Element.of(Map.of("kind", "Person")),
                        Element.of(Map.of(
                                "kind",
                                "community",
                                "id",
                                1,
                                "provenance",
                                Map.of("producer", "x"),
                                "embedding",
                                Map.of("index", "i"))))));

        assertThat(message)
                .doesNotContain("Element 1:")
                .contains(
                        "Element 2: Claim 'c' needs a number, a boolean, a date-time or text of 1 to 4,096 bytes",
                        "as its confidence, not 1.5",
                        "as its provenance_producer",
                        "valid_to must be after valid_from",
                        "Element 3: Chunk 'k' lacks document_chunk",
                        "must start at the kind Entity, but 's' is of the kind Source",
                        "no vertex has the ID 'nowhere'",
                        "Element 5: Alias 'e' has the ID of a stored Entity",
                        "Element 6: Entity 'fine' has the ID of an earlier vertex",
                        "Element 7: Source 's' expects version 7, but is at version 1",
                        "has no field 'text'",
                        "Element 9: Its kind must be one of",
                        "Element 10: Community '1' lacks embedding_record");
        assertThat(count("(v)")).isEqualTo(2);
        failure("limit_exceeded", () -> knowledge.apply(Collections.nCopies(257, Element.community("x", BY))));
    }

    @Test
    void aRepeatedRequestIsReplayedAlthoughItsVersionsHaveMovedOn() {
        knowledge.apply(List.of(Element.entity("e", "Old", BY).withType("person")));
        List<Element> batch = List.of(
                Element.asserts("e", "c", SURE, BY).expecting(0),
                Element.entity("e", "New", BY).expecting(1),
                Element.claim("c", "x".repeat(4096), SURE, BY).expecting(0),
                Element.source("s", PAPER, BY),
                Element.supportedBy("c", "s", SURE, BY));

        Applied first = knowledge.apply(batch, "one");
        Applied again = knowledge.apply(batch, "one");

        assertThat(first.versions()).containsExactly(1L, 2L, 1L, 1L, 1L);
        assertThat(again.versions()).isEqualTo(first.versions());
        assertThat(again.summary().replayed()).isTrue();
        assertThat(count("(:Entity {name: 'New'})-[:ASSERTS]->()")).isOne();
        assertThat(count("(v WHERE v.type IS NOT NULL)")).isZero();
        assertThat(failure("version_conflict", () -> knowledge.apply(batch, "two")))
                .contains("3 violations");
        failure("request_conflict", () -> knowledge.apply(batch.subList(3, 5), "one"));
        assertThat(knowledge.apply(batch.subList(3, 5)).summary().changes()).isEqualTo(ChangeCounts.NONE);
    }

    @Test
    void ofRacingClaimsToOneIdOneKindWins() {
        knowledge.apply(List.of(Element.community("first", BY)));
        for (int i = 0; i < 20; i++) {
            List<String> codes = List.of(Element.entity("id" + i, "E", BY), Element.alias("id" + i, "A", BY)).stream()
                    .map(element -> CompletableFuture.supplyAsync(
                                    () -> knowledge.apply(List.of(element)), task -> new Thread(task).start())
                            .handle((applied, e) -> e == null ? "ok" : ((PergolaException) e.getCause()).code()))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
            assertThat(codes).containsExactlyInAnyOrder("ok", "invalid_argument");
        }
        assertThat(count("(:Entity|Alias)")).isEqualTo(20);
    }

    @Test
    void aRequestWhoseElementsHaveBeenDeletedIsStillKnownAsCommitted() {
        knowledge.apply(List.of(Element.entity("e", "E", BY), Element.community("all", BY)));
        List<Element> batch = List.of(Element.memberOf("e", "all", BY));
        knowledge.apply(batch, "one");
        db.execute("MATCH (v:Community) DETACH DELETE v");

        assertThat(failure("request_conflict", () -> knowledge.apply(batch, "one")))
                .contains("has been committed");
        failure("invalid_argument", () -> knowledge.apply(batch, "two"));
        assertThat(knowledge
                        .apply(List.of(Element.community("all", BY)), "two")
                        .summary()
                        .replayed())
                .isFalse();
    }

    @Test
    void keepsIdsUniqueAfterItsIndexesAreDropped() {
        List<Element> batch = List.of(Element.entity("e", "E", BY).expecting(0));
        knowledge.apply(batch);
        db.execute("DROP INDEX knowledge_knowledge; DROP INDEX knowledge_entity");
        db.execute("CREATE INDEX knowledge_entity ON VERTEX Entity (name)");

        failure("already_exists", () -> knowledge.apply(batch));
        db.execute("DROP INDEX knowledge_entity");
        failure("version_conflict", () -> knowledge.apply(batch));
        assertThat(count("(v)")).isOne();
    }

    @Test
    void aFloodOfUnknownFieldsGetsAShortReport() {
        Map<String, Object> fields = new HashMap<>(Map.of("kind", "Community", "id", "c", "provenance_producer", "x"));
        IntStream.range(0, 1000).forEach(i -> fields.put("f" + i, i));

        assertThat(failure("invalid_argument", () -> knowledge.apply(List.of(Element.of(fields)))))
                .contains("1000 violations. Here are some:")
                .hasLineCount(33);
    }

    @Test
    void answersByIndexAmongOtherDataThatUsesTheSameNames() {
        db.execute(
                "INSERT (:Person {id: 1, confidence: 'high', valid_from: 1990, valid_to: 2020, retracted_at: TRUE})");
        failure("vertex_not_found", () -> knowledge.evidence("e0", day(1), 0));
        failure("vertex_not_found", () -> knowledge.retract("c0", day(1), "test"));
        knowledge.apply(List.of(Element.entity("e0", "E", BY), Element.source("s", PAPER, BY)));
        assertThat(knowledge.evidence("e0", day(1), 0)).isEmpty();
        List<Element> batch = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            batch.addAll(List.of(
                    Element.alias("a" + i, "A", BY),
                    Element.entity("e" + i, "E", BY),
                    Element.claim("c" + i, i, SURE, BY),
                    Element.aliasOf("a" + i, "e" + i, SURE, BY),
                    Element.asserts("e" + i, "c" + i, SURE, BY),
                    Element.supportedBy("c" + i, "s", SURE, BY)));
        }
        knowledge.apply(batch);

        Knowledge bounded = Knowledge.of(db.graph()
                .with(QueryOptions.DEFAULT.withLimit(Limit.VISITED_VERTICES, 15).withLimit(Limit.EXPANDED_EDGES, 15)));
        assertThat(bounded.evidence("e39", day(1), 1)).map(KnowledgeTest::show).containsExactly("e39 c39 s true 1.0");
        assertThat(bounded.stances("c39", day(1), 1)).hasSize(1);
        assertThat(bounded.shortestChain("a39", day(1), 1)).isPresent();
        assertThat(bounded.retract("c39", day(1), "test")).isTrue();
        assertThat(bounded.stances("c39", day(1), 1)).isEmpty();
    }

    private record Link(String from, String to, boolean supports, Belief belief) {}

    @Test
    void answersAsNestedLoopsDo() {
        Random random = new Random(5);
        Map<String, Belief> claims = new HashMap<>();
        List<Link> asserted = new ArrayList<>();
        List<Link> evidence = new ArrayList<>();
        List<Element> vertices = new ArrayList<>(List.of(
                Element.entity("e", "E", BY),
                Element.alias("a", "A", BY),
                Element.source("s", PAPER, BY),
                Element.chunk("k", PAPER.withChunk("1"), BY),
                Element.chunk("loose", PAPER.withChunk("2"), BY)));
        List<Element> edges =
                new ArrayList<>(List.of(Element.chunkOf("k", "s", BY), Element.aliasOf("a", "e", SURE, BY)));
        for (int i = 0; i < 25; i++) {
            String claim = "c" + i;
            claims.put(claim, belief(random));
            vertices.add(Element.claim(claim, i, claims.get(claim), BY));
            asserted.add(new Link("e", claim, true, belief(random)));
            edges.add(Element.asserts("e", claim, asserted.get(i).belief, BY));
            for (int j = 0; j < 3; j++) {
                Link link = new Link(
                        claim,
                        List.of("s", "k", "k", "loose").get(random.nextInt(4)),
                        random.nextBoolean(),
                        belief(random));
                evidence.add(link);
                edges.add((link.supports
                                ? Element.supportedBy(claim, link.to, link.belief, BY)
                                : Element.contradicts(claim, link.to, link.belief, BY))
                        .withId(claim + "/" + j));
            }
        }
        knowledge.apply(vertices);
        knowledge.apply(edges);
        assertThat(knowledge.retract("c1", day(3), "test")).isTrue();
        assertThat(knowledge.retract("c1", day(4), "test")).isFalse();
        knowledge.apply(vertices);

        int chains = 0;
        for (int day = 0; day < 8; day++) {
            for (double least : new double[] {0, 0.5, 0.75}) {
                List<String> expected = new ArrayList<>();
                int shortest = Integer.MAX_VALUE;
                for (Link claim : asserted) {
                    List<String> stances = new ArrayList<>();
                    for (Link link : evidence) {
                        if (link.from.equals(claim.to)
                                && holds(link.belief, day, least)
                                && holds(claims.get(claim.to), day, least)
                                && !(claim.to.equals("c1") && day >= 3)) {
                            String path = claim.to + " " + link.to + (link.to.equals("k") ? " s " : " ") + link.supports
                                    + " ";
                            double confidence = Math.min(
                                    link.belief.confidence(),
                                    claims.get(claim.to).confidence());
                            stances.add(path + confidence);
                            if (holds(claim.belief, day, least)) {
                                expected.add("e " + path + Math.min(confidence, claim.belief.confidence()));
                                shortest = link.supports ? Math.min(shortest, link.to.equals("k") ? 4 : 3) : shortest;
                            }
                        }
                    }
                    assertThat(knowledge.stances(claim.to, day(day), least))
                            .map(KnowledgeTest::show)
                            .containsExactlyInAnyOrderElementsOf(stances);
                }
                List<Chain> found = knowledge.evidence("e", day(day), least);
                assertThat(found).map(KnowledgeTest::show).containsExactlyInAnyOrderElementsOf(expected);
                assertThat(knowledge.limitedTo(3).evidence("e", day(day), least))
                        .isEqualTo(found.subList(0, Math.min(3, found.size())));
                assertThat(found).map(chain -> -chain.confidence()).isSorted();
                assertThat(knowledge
                                .shortestChain("a", day(day), least)
                                .map(chain -> chain.path().edges().size())
                                .orElse(Integer.MAX_VALUE))
                        .isEqualTo(shortest);
                chains += found.size();
            }
        }
        assertThat(chains).isGreaterThan(50);
        failure("vertex_not_found", () -> knowledge.evidence("a", day(0), 0));
        failure("vertex_not_found", () -> knowledge.retract("e", day(0), "test"));
    }

    @Test
    void importsAFileOfManyBatchesOnlyIfAllOfItIsSound() throws IOException {
        String by = "\"provenance\": {\"producer\": \"test\"}";
        List<String> lines = new ArrayList<>();
        IntStream.range(0, 300).forEach(i -> {
            lines.add("{\"kind\": \"MEMBER_OF\", \"from\": " + i + ", \"to\": \"all\", " + by + "}");
            lines.add("{\"Kind\": \"claim\", \"id\": " + i
                    + ", \"literal\": \"名\", \"confidence\": 1, \"validFrom\": \"2024-01-01\", " + by + "}");
        });
        Path file = Files.write(folder.resolve("facts.ndjson"), lines);

        assertThat(failure("import_error", () -> knowledge.importFile(file)))
                .contains("300 violations", "facts.ndjson, line 3: MEMBER_OF from '1' to 'all' must end at")
                .hasLineCount(21);
        failure("invalid_argument", () -> knowledge.apply(List.of(Element.memberOf("a", "b", BY))));
        assertThat(db.execute("SHOW GRAPHS").rows()).isEmpty();

        Path mixed = Files.write(
                folder.resolve("mixed.ndjson"),
                List.of(lines.get(0), lines.get(1).replace(": 1,", ": 2,"), "7"));
        assertThat(failure("import_error", () -> knowledge.importFile(mixed)))
                .containsSubsequence("3 violations", "line 1: MEMBER_OF", "line 2: Claim", "line 3: An element");

        lines.add("{\"kind\": \"Community\", \"id\": \"all\", " + by + "}");
        assertThat(knowledge.importFile(Files.write(file, lines))).isEqualTo(new ChangeCounts(301, 0, 0, 300, 0, 0));
        Files.writeString(file, "[\r\n" + String.join(",\r\n\r\n", lines) + "]", StandardCharsets.UTF_16);
        assertThat(knowledge.importFile(file)).isEqualTo(ChangeCounts.NONE);

        Files.writeString(file, lines.get(1) + "\n{\"kind\": ");
        assertThat(failure("import_error", () -> knowledge.importFile(file))).contains("line 2");
    }

    private static Belief belief(Random random) {
        int from = random.nextInt(3);
        return new Belief(
                (1 + random.nextInt(4)) / 4.0,
                day(from),
                random.nextBoolean() ? null : day(from + 1 + random.nextInt(5)));
    }

    private static boolean holds(Belief belief, int day, double least) {
        return belief.confidence() >= least
                && !belief.validFrom().isAfter(day(day))
                && (belief.validTo() == null || belief.validTo().isAfter(day(day)));
    }

    private static String show(Chain chain) {
        return chain.path().vertices().stream()
                        .map(Vertex::properties)
                        .map(properties -> properties.get("id") + " ")
                        .collect(Collectors.joining())
                + chain.supports() + " " + chain.confidence();
    }

    private static Instant day(int day) {
        return Instant.ofEpochSecond(86_400L * day);
    }

    private long count(String pattern) {
        return db.execute("MATCH " + pattern + " RETURN count(*)").single().getLong(0);
    }

    private static String failure(String code, Runnable call) {
        PergolaException failure = catchThrowableOfType(PergolaException.class, call::run);
        assertThat(failure).as("the failure").isNotNull();
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure.getMessage();
    }
}
