package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import java.util.List;
import java.util.stream.Stream;

/**
 * The half of {@code MERGE} that writes. An {@link OptionalMatch} before it has filled {@code found}; where that is
 * NULL, it creates the element, once for each distinct key.
 *
 * @param keyNames the names of the element's properties, for errors
 */
public record MergeStep(NewElement element, List<String> keyNames, Slot found, boolean last, List<Slot> kept)
        implements Step.Write {
    /** The ends of an edge, then the values of the properties. */
    public List<Expr> key() {
        return Stream.<Expr>concat(element.ends().stream(), element.values().stream())
                .toList();
    }

    @Override
    public List<Expr> reads() {
        return Stream.concat(key().stream(), Stream.of(found)).toList();
    }

    @Override
    public List<Slot> defines() {
        return List.of(element.slot());
    }

    @Override
    public MergeStep keeping(List<Slot> live, boolean isLast) {
        return new MergeStep(element, keyNames, found, isLast, live);
    }

    @Override
    public String describe() {
        return "Merge " + element.slot() + ", created where there is no match";
    }
}
