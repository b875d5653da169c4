package dev.pergola.query.expr;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import org.jspecify.annotations.Nullable;

/** Words the error for a value of the wrong kind. */
public final class Mismatch {
    private Mismatch() {}

    /** For example {@code FOR needs a list, but got the integer 3.} */
    public static CodedException of(Position at, String need, @Nullable Object value) {
        return at.error(ErrorCode.TYPE_ERROR, need + ", but got " + describe(value) + ".");
    }

    static String describe(@Nullable Object value) {
        ValueKind kind = ValueKind.of(value);
        return switch (kind) {
            case NULL -> "NULL";
            case VERTEX, EDGE, PATH, LIST, MAP, BLOB -> withArticle(kind);
            default -> "the " + kind.text() + " " + Literals.show(value);
        };
    }

    public static String withArticle(ValueKind kind) {
        return (kind == ValueKind.EDGE || kind == ValueKind.INTEGER ? "an " : "a ") + kind.text();
    }
}
