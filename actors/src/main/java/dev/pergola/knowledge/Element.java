package dev.pergola.knowledge;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A vertex or an edge to be written. Immutable. Nothing is checked until its batch is applied, so that all of a batch's
 * violations are reported together. An edge names its ends by their IDs.
 */
public final class Element {
    static final String KIND = "kind";

    /** As they were given. */
    final Map<String, @Nullable Object> fields;

    private Element(Map<String, @Nullable Object> fields) {
        this.fields = Collections.unmodifiableMap(fields);
    }

    /** From its JSON form, in which {@code "document": {"id": …}} stands for {@code "document_id": …}. */
    public static Element of(Map<?, ?> json) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        json.forEach((name, value) -> fields.put(String.valueOf(name), value));
        return new Element(fields);
    }

    public static Element entity(String id, String name, Provenance provenance) {
        return vertex(Kind.ENTITY, id, provenance).withName(name);
    }

    public static Element alias(String id, String name, Provenance provenance) {
        return vertex(Kind.ALIAS, id, provenance).withName(name);
    }

    /** The literal is what is claimed: text of at most 4 KiB, a number, a boolean or an {@code Instant}. */
    public static Element claim(String id, Object literal, Belief belief, Provenance provenance) {
        return vertex(Kind.CLAIM, id, provenance).with(Field.LITERAL, literal).with(belief);
    }

    public static Element source(String id, Document document, Provenance provenance) {
        return vertex(Kind.SOURCE, id, provenance).with(document);
    }

    /** The document must name its chunk. */
    public static Element chunk(String id, Document document, Provenance provenance) {
        return vertex(Kind.CHUNK, id, provenance).with(document);
    }

    public static Element community(String id, Provenance provenance) {
        return vertex(Kind.COMMUNITY, id, provenance);
    }

    public static Element summary(String id, Document document, Provenance provenance) {
        return vertex(Kind.SUMMARY, id, provenance).with(document);
    }

    public static Element asserts(String entity, String claim, Belief belief, Provenance provenance) {
        return edge(Kind.ASSERTS, entity, claim, provenance).with(belief);
    }

    public static Element supportedBy(String claim, String sourceOrChunk, Belief belief, Provenance provenance) {
        return edge(Kind.SUPPORTED_BY, claim, sourceOrChunk, provenance).with(belief);
    }

    public static Element contradicts(String claim, String sourceOrChunk, Belief belief, Provenance provenance) {
        return edge(Kind.CONTRADICTS, claim, sourceOrChunk, provenance).with(belief);
    }

    public static Element aliasOf(String alias, String entity, Belief belief, Provenance provenance) {
        return edge(Kind.ALIAS_OF, alias, entity, provenance).with(belief);
    }

    public static Element chunkOf(String chunk, String source, Provenance provenance) {
        return edge(Kind.CHUNK_OF, chunk, source, provenance);
    }

    public static Element memberOf(String entityOrClaim, String community, Provenance provenance) {
        return edge(Kind.MEMBER_OF, entityOrClaim, community, provenance);
    }

    public static Element summarizedBy(String community, String summary, Provenance provenance) {
        return edge(Kind.SUMMARIZED_BY, community, summary, provenance);
    }

    /** An edge needs an ID only to stand beside another of its kind between the same two vertices. */
    public Element withId(String id) {
        return with(Field.ID, id);
    }

    public Element withName(String name) {
        return with(Field.NAME, name);
    }

    /** For an entity or a source. */
    public Element withType(String type) {
        return with(Field.TYPE, type);
    }

    /** For a claim. */
    public Element withPredicate(String predicate) {
        return with(Field.PREDICATE, predicate);
    }

    /** For a community. */
    public Element withLevel(long level) {
        return with(Field.LEVEL, level);
    }

    /** Says where a vertex's embedding is kept, and which model's profile made it. */
    public Element withEmbedding(String index, String record, String profile) {
        return with(Field.EMBEDDING_INDEX, index)
                .with(Field.EMBEDDING_RECORD, record)
                .with(Field.EMBEDDING_PROFILE, profile);
    }

    /** The batch fails unless the stored element is at this version or, for 0, there is none. */
    public Element expecting(long version) {
        return with(Field.EXPECTED_VERSION, version);
    }

    @Override
    public String toString() {
        return fields.toString();
    }

    private static Element vertex(Kind kind, String id, Provenance provenance) {
        return of(Map.of(KIND, kind.label())).withId(id).with(provenance);
    }

    private static Element edge(Kind kind, String from, String to, Provenance provenance) {
        return of(Map.of(KIND, kind.label()))
                .with(Field.FROM, from)
                .with(Field.TO, to)
                .with(provenance);
    }

    private Element with(Provenance provenance) {
        return with(Field.PROVENANCE_PRODUCER, provenance.producer())
                .with(Field.PROVENANCE_RUN, provenance.run())
                .with(Field.PROVENANCE_TIME, provenance.time());
    }

    private Element with(Belief belief) {
        return with(Field.CONFIDENCE, belief.confidence())
                .with(Field.VALID_FROM, belief.validFrom())
                .with(Field.VALID_TO, belief.validTo());
    }

    private Element with(Document document) {
        return with(Field.DOCUMENT_CONTAINER, document.container())
                .with(Field.DOCUMENT_ID, document.id())
                .with(Field.DOCUMENT_VERSION, document.version())
                .with(Field.DOCUMENT_CHUNK, document.chunk())
                .with(Field.DOCUMENT_HASH, document.hash());
    }

    private Element with(Field field, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(fields);
        more.put(field.property, value);
        return new Element(more);
    }
}
