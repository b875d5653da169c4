package dev.pergola.query.function;

import com.google.re2j.Matcher;
import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.syntax.Expression.TextTest;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/**
 * A test on text. Its operands are the text, the pattern and perhaps the escape of a
 * {@code LIKE}, and it is NULL unless all are texts, so an index cannot change the answer.
 */
public record TextMatch(TextTest test, List<Expr> operands, Position at) implements Expr {
    /** The operator as it is written. */
    public static String symbol(TextTest test) {
        return test == TextTest.REGEX ? "=~" : test.name().replace('_', ' ');
    }

    /** Only a regular expression or an escape can be malformed. */
    public boolean neverFails() {
        return test != TextTest.REGEX && operands.size() == 2;
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector[] columns = evaluator.evaluateAll(operands, rows);
        Execution run = evaluator.run();
        for (int row = 0; row < rows.size(); row++) {
            if (columns[0].get(row) instanceof String text
                    && columns[1].get(row) instanceof String pattern
                    && (columns.length > 2 ? columns[2].get(row) : "") instanceof String escape) {
                run.meter().work((text.length() + pattern.length()) / 16);
                into.append(matches(text, pattern, escape, run));
            } else {
                into.appendNull();
            }
        }
        return into;
    }

    private boolean matches(String text, String pattern, String escape, Execution run) {
        return switch (test) {
            case STARTS_WITH -> text.startsWith(pattern);
            case ENDS_WITH -> text.endsWith(pattern);
            case CONTAINS -> Texts.indexOf(text, pattern, 0, run.meter()) >= 0;
            case LIKE ->
                run.stateOf(this, LikePattern.class, () -> new LikePattern(run.meter()))
                        .use(pattern, escape, at)
                        .matches(text);
            case REGEX ->
                run.stateOf(this, Regex.class, () -> new Regex(run.meter()))
                        .use(pattern, false, at)
                        .search(text, at, Matcher::matches);
        };
    }

    @Override
    public String toString() {
        String escape = operands.size() > 2 ? " ESCAPE " + operands.get(2) : "";
        return operands.get(0) + " " + symbol(test) + " " + operands.get(1) + escape;
    }
}
