package dev.pergola.http.wire;

import dev.pergola.read.Where;
import dev.pergola.storage.value.StorableValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Where} in JSON. */
final class Conditions {
    private static final String NAME = "Condition";

    static final Schema SCHEMA = Schema.object(NAME)
            .optional("property", Schema.TEXT, "Compares this property, by op, with value.")
            .optional("op", Schema.choice(Where.Operator.values()), "equal, unless it is given.")
            .optional("value", Schema.VALUE, "A list for the op in.")
            .optional("isNull", Schema.TEXT, "The element lacks this property.")
            .optional("label", Schema.TEXT, "The element has this label.")
            .optional("all", Schema.itself(NAME).list(), "All of these hold.")
            .optional("any", Schema.itself(NAME).list(), "One of these holds.")
            .optional("not", Schema.itself(NAME), "This does not hold.");

    private Conditions() {}

    /** The condition in a field, which always holds if the field is absent. */
    static Where read(JsonObject request, String field) {
        if (!request.has(field)) {
            return Where.ANY;
        }
        List<@Nullable Object> values = new ArrayList<>();
        return new Where(testOf(request.object(field), values), Collections.unmodifiableList(values));
    }

    /** Null for one that always holds. */
    static @Nullable Document write(Where condition) {
        return condition.equals(Where.ANY)
                ? null
                : write(condition.test(), condition.values().iterator(), 0);
    }

    private static Where.Test testOf(JsonObject condition, List<@Nullable Object> values) {
        condition.fitting(SCHEMA);
        long kinds = Stream.of("property", "isNull", "label", "all", "any", "not")
                .filter(condition::has)
                .count();
        boolean compares = condition.fields().containsKey("value");
        if (kinds != 1 || condition.has("property") != compares || (condition.has("op") && !compares)) {
            throw JsonObject.invalid(
                    "A condition has exactly one of: \"property\" with \"value\", \"isNull\", \"label\", \"all\", \"any\", \"not\".");
        } else if (compares) {
            values.add(condition.fields().get("value"));
            return new Where.Test.Property(
                    condition.text("property"), condition.choice("op", Where.Operator.values(), Where.Operator.EQUAL));
        } else if (condition.has("isNull")) {
            return new Where.Test.Missing(condition.text("isNull"));
        } else if (condition.has("label")) {
            return new Where.Test.Label(condition.text("label"));
        } else if (condition.has("not")) {
            return new Where.Test.Not(testOf(condition.object("not"), values));
        }
        List<Where.Test> operands = new ArrayList<>();
        condition.objects(condition.has("all") ? "all" : "any").forEach(item -> operands.add(testOf(item, values)));
        return condition.has("all") ? new Where.Test.All(operands) : new Where.Test.Either(operands);
    }

    private static Document write(Where.Test test, Iterator<@Nullable Object> values, int depth) {
        StorableValues.checkNesting(depth);
        Document condition = new Document();
        if (test instanceof Where.Test.Property property) {
            condition.put("value", StorableValues.normalize(values.next()));
            return condition.with("property", property.name()).with("op", property.operator());
        } else if (test instanceof Where.Test.Missing missing) {
            return condition.with("isNull", missing.property());
        } else if (test instanceof Where.Test.Label label) {
            return condition.with("label", label.name());
        } else if (test instanceof Where.Test.Not not) {
            return condition.with("not", write(not.operand(), values, depth + 1));
        }
        List<Document> operands = new ArrayList<>();
        (test instanceof Where.Test.All all ? all.operands() : ((Where.Test.Either) test).operands())
                .forEach(operand -> operands.add(write(operand, values, depth + 1)));
        return condition.with(test instanceof Where.Test.All ? "all" : "any", operands);
    }
}
