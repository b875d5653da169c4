package dev.pergola.query.syntax;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** The base of the generated parse tree's nodes. */
class ParseNode extends ParserRuleContext {
    /** What an expression or a term means. It replaces the children, so that a long text needs little memory. */
    @Nullable
    Expression built;

    /** The most prefix and suffix operators that apply one to another at or under this node. */
    int stackedOperators;

    ParseNode() {}

    ParseNode(@Nullable ParserRuleContext parent, int invokingState) {
        super(parent, invokingState);
    }
}
