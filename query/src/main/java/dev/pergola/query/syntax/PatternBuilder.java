package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.ExpressionBuilder.built;
import static dev.pergola.query.syntax.GrammarParser.*;

import dev.pergola.query.syntax.Chain.Arrow;
import dev.pergola.query.syntax.Chain.EdgePattern;
import dev.pergola.query.syntax.Chain.Link;
import dev.pergola.query.syntax.Chain.Quantifier;
import dev.pergola.query.syntax.Chain.VertexPattern;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.query.syntax.PathPattern.Selector;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds patterns and label expressions from their parse trees. */
final class PatternBuilder {
    private final Tokens tokens;

    PatternBuilder(Tokens tokens) {
        this.tokens = tokens;
    }

    Clause.Match match(boolean optional, GraphPatternContext node, Position at) {
        List<PathPattern> paths = new ArrayList<>();
        for (PathContext path : node.path()) {
            paths.add(path(path));
        }
        return new Clause.Match(optional, node.DIFFERENT() != null, List.copyOf(paths), where(node.where()), at);
    }

    private PathPattern path(PathContext node) {
        SelectorContext written = node.selector();
        boolean groups = node.GROUP() != null || node.GROUPS() != null;
        Selector selector = written == null ? Selector.ALL : selector(written, groups);
        if (groups && selector != Selector.SHORTEST_GROUPS) {
            throw tokens.error(node.start, "GROUPS belongs to SHORTEST, as in SHORTEST 2 GROUPS.");
        }
        int count = 1;
        if (written != null && written.INTEGER() != null) {
            count = Constants.count(tokens, written.stop);
            if (count == 0) {
                throw tokens.error(written.stop, "a selector must keep at least 1 path.");
            }
        }
        return new PathPattern(
                tokens.optionalName(node.name()),
                selector,
                count,
                mode(node.pathMode()),
                chain(node.chain()),
                tokens.at(node));
    }

    private Selector selector(SelectorContext node, boolean groups) {
        if (node.start.getType() == SHORTEST) {
            if (!groups && node.INTEGER() == null) {
                throw tokens.error(node.start, "say how many paths: ANY SHORTEST, ALL SHORTEST or SHORTEST 3.");
            }
            return groups ? Selector.SHORTEST_GROUPS : Selector.SHORTEST;
        }
        boolean any = node.ANY() != null;
        return switch (node.stop.getType()) {
            case SHORTEST -> any ? Selector.ANY_SHORTEST : Selector.ALL_SHORTEST;
            case CHEAPEST -> any ? Selector.ANY_CHEAPEST : Selector.ALL_CHEAPEST;
            default -> any ? Selector.ANY : Selector.ALL;
        };
    }

    private static Mode mode(@Nullable PathModeContext node) {
        return node == null ? Mode.WALK : Mode.valueOf(Tokens.keyword(node.start.getType()));
    }

    private Chain chain(ChainContext node) {
        List<VertexPattern> vertices = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (ParserRuleContext element : node.getRuleContexts(ParserRuleContext.class)) {
            boolean afterVertex = vertices.size() > links.size();
            if (element instanceof VertexContext vertex) {
                if (afterVertex) {
                    throw tokens.error(vertex.start, "expected an edge such as -[]-> or a comma between two vertices.");
                }
                vertices.add(vertex(vertex));
                continue;
            } else if (!afterVertex) {
                vertices.add(anonymous(tokens.at(element)));
            }
            links.add(element instanceof EdgeContext edge ? edge(edge) : subpath((SubpathContext) element));
        }
        if (vertices.size() == links.size()) {
            vertices.add(anonymous(tokens.at(node.stop)));
        }
        return new Chain(List.copyOf(vertices), List.copyOf(links));
    }

    private static VertexPattern anonymous(Position at) {
        return new VertexPattern(null, null, List.of(), null, at);
    }

    private VertexPattern vertex(VertexContext node) {
        return element(node.filler(), tokens.at(node));
    }

    /** The parts that vertex and edge patterns share. */
    private VertexPattern element(FillerContext node, Position at) {
        boolean named = node.variable() != null || node.DOUBLE_QUOTED() != null;
        return new VertexPattern(
                named ? tokens.name(node) : null,
                node.labels() == null ? null : labels(node.labels()),
                ExpressionBuilder.entries(tokens, node.map()),
                where(node.where()),
                at);
    }

    private EdgePattern edge(EdgeContext node) {
        boolean left = node.LT() != null;
        boolean right = node.GT() != null;
        Position at = tokens.at(node);
        VertexPattern inside = node.filler() == null ? anonymous(at) : element(node.filler(), at);
        return new EdgePattern(
                left == right ? Arrow.EITHER : left ? Arrow.LEFT : Arrow.RIGHT,
                inside.variable(),
                inside.labels(),
                inside.properties(),
                inside.where(),
                cost(node.cost()),
                quantifier(node.quantifier()),
                at);
    }

    private Chain.Subpath subpath(SubpathContext node) {
        return new Chain.Subpath(
                tokens.optionalName(node.name()),
                mode(node.pathMode()),
                chain(node.chain()),
                where(node.where()),
                cost(node.cost()),
                node.expression() == null ? null : built(node.expression()),
                quantifier(node.quantifier()),
                tokens.at(node));
    }

    private static @Nullable Expression where(@Nullable WhereContext node) {
        return node == null ? null : built(node.expression());
    }

    private static @Nullable Expression cost(@Nullable CostContext node) {
        return node == null ? null : built(node.expression());
    }

    private @Nullable Quantifier quantifier(@Nullable QuantifierContext node) {
        if (node == null) {
            return null;
        }
        int min = node.min != null ? Constants.count(tokens, node.min) : node.PLUS() != null ? 1 : 0;
        int max = node.QUESTION() != null ? 1 : Quantifier.UNBOUNDED;
        if (node.max != null) {
            max = Constants.count(tokens, node.max);
        } else if (node.min != null && node.COMMA() == null) {
            max = min;
        }
        if (min > max) {
            throw tokens.error(node.start, "the lower bound " + min + " is above the upper bound " + max + ".");
        }
        return new Quantifier(min, max, tokens.at(node));
    }

    LabelExpression labels(LabelsContext node) {
        List<LabelExpression> alternatives = new ArrayList<>();
        for (LabelTermContext term : node.labelTerm()) {
            List<LabelExpression> factors = new ArrayList<>();
            for (LabelFactorContext factor : term.labelFactor()) {
                factors.add(factor(factor));
            }
            alternatives.add(factors.size() == 1 ? factors.get(0) : new LabelExpression.And(List.copyOf(factors)));
        }
        return alternatives.size() == 1 ? alternatives.get(0) : new LabelExpression.Or(List.copyOf(alternatives));
    }

    private LabelExpression factor(LabelFactorContext node) {
        LabelExpression result;
        if (node.name() != null) {
            result = new LabelExpression.Label(tokens.name(node.name()));
        } else {
            result = node.PERCENT() != null ? new LabelExpression.Wildcard() : labels(node.labels());
        }
        for (int negations = node.BANG().size(); negations > 0; negations--) {
            result = new LabelExpression.Not(result);
        }
        return result;
    }

    /** A chain of INSERT or MERGE, which must say exactly what to create. */
    Chain chainToCreate(ChainContext node) {
        Chain chain = chain(node);
        require(
                node.vertex().size() == chain.vertices().size(),
                tokens.at(node),
                "a new edge needs a vertex at each end, as in (a)-[:KNOWS]->(b).");
        for (VertexPattern vertex : chain.vertices()) {
            require(vertex.where() == null, vertex.at(), "a new vertex cannot have a WHERE. Use MATCH to find one.");
            require(
                    vertex.labels() == null || isList(vertex.labels()),
                    vertex.at(),
                    "a new vertex takes a plain list of labels, as in (:Person&Admin).");
        }
        for (Link link : chain.links()) {
            if (!(link instanceof EdgePattern edge)
                    || edge.quantifier() != null
                    || edge.where() != null
                    || edge.cost() != null) {
                throw link.at()
                        .error(ErrorCode.SYNTAX_ERROR, "a new edge is one edge, with no quantifier, WHERE or COST.");
            }
            require(edge.arrow() != Arrow.EITHER, edge.at(), "a new edge needs a direction: -[]-> or <-[]-.");
            require(
                    edge.labels() instanceof LabelExpression.Label,
                    edge.at(),
                    "a new edge needs exactly one label, as in -[:KNOWS]->.");
        }
        return chain;
    }

    private static boolean isList(LabelExpression labels) {
        return labels instanceof LabelExpression.And all
                ? all.operands().stream().allMatch(LabelExpression.Label.class::isInstance)
                : labels instanceof LabelExpression.Label;
    }

    private static void require(boolean condition, Position at, String problem) {
        if (!condition) {
            throw at.error(ErrorCode.SYNTAX_ERROR, problem);
        }
    }
}
