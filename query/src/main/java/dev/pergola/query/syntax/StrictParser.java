package dev.pergola.query.syntax;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** The generated parser, made to stop at the first error, to bound nesting and to build expressions as it goes. */
final class StrictParser extends GrammarParser {
    private final Tokens tokens;
    private final ExpressionBuilder expressions;
    private int nesting;
    private int deepest;
    private int positionalParameters;
    private int stateOfLastToken = -1;
    private @Nullable ParserRuleContext nodeOfLastToken;

    /** Set while an error unwinds the rules, whose nodes are then incomplete. */
    private boolean failed;

    StrictParser(Tokens tokens) {
        super(new CommonTokenStream(new ListTokenSource(tokens.all())));
        this.tokens = tokens;
        this.expressions = new ExpressionBuilder(tokens);
        getInterpreter().setPredictionMode(PredictionMode.SLL);
        setErrorHandler(new StopAtFirstError());
    }

    @Override
    public Token consume() {
        stateOfLastToken = getState();
        nodeOfLastToken = _ctx;
        Token token = super.consume();
        int type = token.getType();
        boolean inCase = _ctx instanceof CaseAtomContext;
        if (type == LPAREN || type == LQUERY || type == LBRACKET || type == LBRACE || (inCase && type == CASE)) {
            checkNesting(++nesting, token);
        } else if (type == RPAREN || type == RBRACKET || type == RBRACE || (inCase && type == END)) {
            nesting--;
        } else if (type == QUESTION && _ctx instanceof ParameterContext parameter) {
            parameter.place = ++positionalParameters;
        }
        return token;
    }

    @Override
    public void enterRule(ParserRuleContext node, int state, int rule) {
        super.enterRule(node, state, rule);
        if (rule == RULE_statement) {
            tokens.inSql = false;
        } else if (rule == RULE_sql || rule == RULE_tableStatement || rule == RULE_mappingStatement) {
            tokens.inSql = true;
        }
    }

    @Override
    public void exitRule() {
        ParseNode node = (ParseNode) _ctx;
        super.exitRule();
        if (failed) {
            return;
        }
        failed = true;
        node.stackedOperators += ownOperators(node);
        checkNesting(node.stackedOperators, node.start);
        if (_ctx instanceof ParseNode parent) {
            parent.stackedOperators = Math.max(parent.stackedOperators, node.stackedOperators);
        }
        if (node instanceof ExpressionContext expression) {
            node.built = expressions.build(expression);
            node.children = null;
        } else if (node instanceof TermContext term) {
            node.built = expressions.build(term);
            node.children = null;
        } else if (node instanceof NameContext) {
            node.children = null; // A name is read from its first token.
        }
        failed = false;
    }

    private static int ownOperators(ParseNode node) {
        if (node instanceof TermContext term) {
            return term.signs.size() + term.suffix().size();
        } else if (node instanceof MembershipContext membership) {
            return membership.suffix().size();
        } else if (node instanceof ConditionContext condition) {
            return condition.NOT().size();
        }
        return node instanceof LabelFactorContext factor ? factor.BANG().size() : 0;
    }

    int positionalParameters() {
        return positionalParameters;
    }

    /** The most levels of brackets, or of stacked operators, so far. */
    int deepest() {
        return deepest;
    }

    private void checkNesting(int levels, Token token) {
        deepest = Math.max(deepest, levels);
        if (levels > QueryParser.MAX_NESTING) {
            failed = true;
            throw tokens.at(token)
                    .error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "the query is nested more than " + QueryParser.MAX_NESTING
                                    + " levels deep. Flatten it, or pass the data as a parameter.");
        }
    }

    private CodedException unexpected(Token token, IntervalSet expected) {
        failed = true;
        boolean mayBeCypher = !tokens.inSql || tokens.typeAt(token.getTokenIndex() - 1) == WITH || inPattern();
        CodedException cypher =
                mayBeCypher ? CypherSpellings.explain(tokens, token.getTokenIndex(), inExpression()) : null;
        if (cypher != null) {
            return cypher;
        }
        boolean keywordForName = Tokens.RESERVED.contains(token.getType()) && expected.contains(WORD);
        return tokens.error(
                token,
                "expected " + Expectations.describe(expected) + ", but found " + Tokens.show(token) + "."
                        + (keywordForName
                                ? " As a name, write it `" + token.getText() + "`."
                                : Slips.advice(tokens, token.getTokenIndex())));
    }

    private boolean inPattern() {
        ParserRuleContext node = _ctx;
        while (node != null && !(node instanceof GraphTableContext)) {
            node = node.getParent();
        }
        return node != null;
    }

    private boolean inExpression() {
        ParserRuleContext node = _ctx;
        while (node != null && !(node instanceof ExpressionContext) && !(node instanceof ChainContext)) {
            node = node.getParent();
        }
        return node instanceof ExpressionContext;
    }

    /** Counts from the last token on, so as to include the optional parts that the parser has passed over since. */
    private IntervalSet expectedAfterLastToken() {
        if (nodeOfLastToken == null) {
            return Tokens.firstOf(RULE_statement);
        }
        int next = _ATN.states.get(stateOfLastToken).transition(0).target.stateNumber;
        return _ATN.getExpectedTokens(next, nodeOfLastToken);
    }

    private final class StopAtFirstError extends DefaultErrorStrategy {
        @Override
        public void reportError(Parser parser, RecognitionException error) {
            Token token = error.getOffendingToken();
            if (error instanceof NoViableAltException deadEnd && token.getTokenIndex() > _input.index()) {
                IntervalSet expected = new IntervalSet();
                for (ATNConfig config : deadEnd.getDeadEndConfigs()) {
                    expected.addAll(_ATN.nextTokens(config.state));
                }
                expected.remove(Token.EPSILON);
                throw unexpected(token, expected);
            }
            throw unexpected(token, expectedAfterLastToken());
        }

        @Override
        public Token recoverInline(Parser parser) {
            throw unexpected(getCurrentToken(), expectedAfterLastToken());
        }

        @Override
        public void sync(Parser parser) {}
    }
}
