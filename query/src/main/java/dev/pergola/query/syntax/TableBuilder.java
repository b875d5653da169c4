package dev.pergola.query.syntax;

import dev.pergola.query.syntax.GrammarParser.AddPartContext;
import dev.pergola.query.syntax.GrammarParser.AlterColumnContext;
import dev.pergola.query.syntax.GrammarParser.AlterTableContext;
import dev.pergola.query.syntax.GrammarParser.AlterationContext;
import dev.pergola.query.syntax.GrammarParser.AnalyzeTablesContext;
import dev.pergola.query.syntax.GrammarParser.CascadeContext;
import dev.pergola.query.syntax.GrammarParser.ColumnDefinitionContext;
import dev.pergola.query.syntax.GrammarParser.ColumnOptionContext;
import dev.pergola.query.syntax.GrammarParser.CreateTableContext;
import dev.pergola.query.syntax.GrammarParser.CreateTableIndexContext;
import dev.pergola.query.syntax.GrammarParser.CreateViewContext;
import dev.pergola.query.syntax.GrammarParser.DescribeTableContext;
import dev.pergola.query.syntax.GrammarParser.DropPartContext;
import dev.pergola.query.syntax.GrammarParser.DropTableIndexContext;
import dev.pergola.query.syntax.GrammarParser.DropTablesContext;
import dev.pergola.query.syntax.GrammarParser.IdentityOptionContext;
import dev.pergola.query.syntax.GrammarParser.KeyActionContext;
import dev.pergola.query.syntax.GrammarParser.ReferencesContext;
import dev.pergola.query.syntax.GrammarParser.RenamePartContext;
import dev.pergola.query.syntax.GrammarParser.ShowCreateContext;
import dev.pergola.query.syntax.GrammarParser.ShowPartsContext;
import dev.pergola.query.syntax.GrammarParser.ShowTablesContext;
import dev.pergola.query.syntax.GrammarParser.TableConstraintContext;
import dev.pergola.query.syntax.GrammarParser.TableStatementContext;
import dev.pergola.query.syntax.GrammarParser.TruncateTableContext;
import dev.pergola.query.syntax.GrammarParser.TypeNameContext;
import dev.pergola.query.syntax.GrammarParser.WholeContext;
import dev.pergola.query.syntax.TableStatement.Formula;
import dev.pergola.query.syntax.TableStatement.Identity;
import dev.pergola.query.syntax.TableStatement.Part;
import dev.pergola.query.syntax.TableStatement.Rule;
import dev.pergola.query.syntax.TableStatement.Subject;
import dev.pergola.storage.model.Constraint.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds a {@link TableStatement} from its parse tree. */
final class TableBuilder {
    /** The types that also make their column an identity. */
    private static final Map<String, String> SERIALS = Map.of(
            "smallserial",
            "smallint",
            "serial",
            "integer",
            "bigserial",
            "bigint",
            "identity",
            "bigint",
            "serial2",
            "smallint",
            "serial4",
            "integer",
            "serial8",
            "bigint");

    /** MySQL's indexes start with these, and would pass for columns. */
    private static final Set<Integer> INDEX_WORDS =
            Set.of(GrammarParser.KEY, GrammarParser.INDEX, GrammarParser.UNIQUE, GrammarParser.FULLTEXT);

    private static final Identity FROM_ONE = new Identity(false, 1, 1);

    private final Tokens tokens;
    private final SelectBuilder selects;

    TableBuilder(Tokens tokens) {
        this.tokens = tokens;
        this.selects = new SelectBuilder(tokens);
    }

    TableStatement build(TableStatementContext node) {
        Position at = tokens.at(node);
        if (node instanceof CreateTableContext create) {
            List<Part> parts = create.tableElement().stream()
                    .map(part -> part(part.tableConstraint(), part.columnDefinition(), false))
                    .toList();
            return new TableStatement.CreateTable(tokens.name(create.name()), create.ifNotExists() != null, parts, at);
        } else if (node instanceof GrammarParser.CreateTableAsContext create) {
            return new TableStatement.CreateTableAs(
                    tokens.name(create.name()), create.ifNotExists() != null, selects.select(create.select()), at);
        } else if (node instanceof AlterTableContext alter) {
            return new TableStatement.AlterTable(
                    tokens.name(alter.name()),
                    alter.ifExists() != null,
                    alter.alteration().stream().map(this::alteration).toList(),
                    at);
        } else if (node instanceof DropTablesContext drop) {
            return new TableStatement.Drop(
                    tokens.names(drop.name()),
                    drop.VIEW() != null,
                    drop.ifExists() != null,
                    cascades(drop.cascade()),
                    at);
        } else if (node instanceof TruncateTableContext truncate) {
            return new TableStatement.Truncate(tokens.name(truncate.name()), at);
        } else if (node instanceof CreateViewContext view) {
            // Building it finds the faults that the grammar lets through, at their place in this text.
            selects.select(view.select());
            return new TableStatement.CreateView(
                    tokens.name(view.name()),
                    view.REPLACE() != null,
                    view.ifNotExists() != null,
                    selects.names(view.nameList()),
                    tokens.textOf(view.select()),
                    at);
        } else if (node instanceof CreateTableIndexContext index) {
            return new TableStatement.CreateTableIndex(
                    tokens.optionalName(index.index),
                    SearchIndexBuilder.isUnique(index.indexSort()),
                    index.ifNotExists() != null,
                    tokens.name(index.table),
                    tokens.names(index.indexColumn()),
                    SearchIndexBuilder.build(
                            tokens,
                            index.indexSort(),
                            index.indexOptions(),
                            index.indexColumn().size()),
                    at);
        } else if (node instanceof DropTableIndexContext drop) {
            return new TableStatement.DropTableIndex(
                    tokens.name(drop.index), tokens.name(drop.table), drop.ifExists() != null, at);
        } else if (node instanceof AnalyzeTablesContext analyze) {
            return new TableStatement.Analyze(tokens.optionalName(analyze.name()), at);
        }
        return show(node, at);
    }

    private TableStatement show(TableStatementContext node, Position at) {
        if (node instanceof ShowTablesContext show) {
            return new TableStatement.Show(show.VIEWS() == null ? Subject.TABLES : Subject.VIEWS, null, at);
        } else if (node instanceof ShowPartsContext show) {
            return new TableStatement.Show(
                    Subject.valueOf(Tokens.keyword(show.what.getType())), tokens.optionalName(show.name()), at);
        } else if (node instanceof ShowCreateContext show) {
            return new TableStatement.Show(Subject.DEFINITION, tokens.name(show.name()), at);
        }
        return new TableStatement.Show(Subject.COLUMNS, tokens.name(((DescribeTableContext) node).name()), at);
    }

    private TableStatement.Alteration alteration(AlterationContext node) {
        if (node instanceof AddPartContext add) {
            return part(add.tableConstraint(), add.columnDefinition(), add.ifNotExists() != null);
        } else if (node instanceof DropPartContext drop) {
            boolean ifExists = drop.ifExists() != null;
            return drop.name() == null
                    ? new TableStatement.DropColumn(tokens.name(drop.columnName()), ifExists, cascades(drop.cascade()))
                    : new TableStatement.DropConstraint(tokens.name(drop.name()), ifExists, cascades(drop.cascade()));
        } else if (node instanceof RenamePartContext rename) {
            return new TableStatement.Rename(tokens.optionalName(rename.columnName()), tokens.name(rename.name()));
        }
        AlterColumnContext alter = (AlterColumnContext) node;
        Name column = tokens.name(alter.columnName());
        if (alter.RESTART() != null) {
            return new TableStatement.Restart(column, alter.whole() == null ? null : whole(alter.whole()));
        }
        return alter.NULL() != null
                ? new TableStatement.SetNotNull(column, alter.SET() != null)
                : new TableStatement.SetDefault(column, alter.value() == null ? null : formula(alter.value()));
    }

    private Part part(@Nullable TableConstraintContext rule, ColumnDefinitionContext column, boolean ifNotExists) {
        if (rule == null) {
            return column(column, ifNotExists);
        }
        Name name = tokens.optionalName(rule.name());
        List<Name> columns = selects.names(rule.nameList());
        if (rule.check() != null) {
            return new TableStatement.Check(name, formula(rule.check().expression()), tokens.at(rule));
        }
        return rule.references() != null
                ? foreignKey(name, columns, rule.references())
                : new TableStatement.Key(name, columns, rule.PRIMARY() != null, tokens.at(rule));
    }

    private TableStatement.Column column(ColumnDefinitionContext node, boolean ifNotExists) {
        Name column = tokens.name(node.columnName());
        if (node.typeName() == null) {
            throw tokens.error(
                    node.start,
                    "the column " + column.text()
                            + " needs a type, such as TEXT or BIGINT. JSON holds values of any kind.");
        } else if (node.typeName().typeArguments() != null && INDEX_WORDS.contains(node.start.getType())) {
            throw tokens.error(
                    node.start,
                    "a table's definition holds no index. Use CREATE INDEX after it, or UNIQUE (columns) here.");
        }
        String type = type(node.typeName());
        Identity identity = SERIALS.containsKey(type) ? FROM_ONE : null;
        Formula defaultValue = null;
        boolean notNull = false;
        List<Rule> rules = new ArrayList<>();
        for (ColumnOptionContext option : node.columnOption()) {
            Name name = tokens.optionalName(option.name());
            boolean numbers = option.GENERATED() != null || option.numbered != null;
            if ((numbers || option.value() != null) && (identity != null || defaultValue != null)) {
                throw tokens.error(option.start, "a column has one DEFAULT, or is an identity. Keep one.");
            } else if (numbers) {
                identity = identity(option);
            } else if (option.value() != null) {
                defaultValue = formula(option.value());
            } else if (option.NULL() != null) {
                notNull |= option.NOT() != null;
            } else if (option.check() != null) {
                rules.add(new TableStatement.Check(name, formula(option.check().expression()), tokens.at(option)));
            } else if (option.references() != null) {
                rules.add(foreignKey(name, List.of(column), option.references()));
            } else {
                rules.add(new TableStatement.Key(name, List.of(column), option.PRIMARY() != null, tokens.at(option)));
            }
        }
        Name typeName = new Name(SERIALS.getOrDefault(type, type), false, tokens.at(node.typeName()));
        return new TableStatement.Column(
                column, ifNotExists, typeName, notNull || identity != null, defaultValue, identity, List.copyOf(rules));
    }

    private String type(TypeNameContext node) {
        StringJoiner words = new StringJoiner(" ").add(tokens.name(node.name()).text());
        node.typeWord().forEach(word -> words.add(word.getText()));

        String rest = Constants.zone(node.typeZone()) + (node.LBRACKET().isEmpty() ? "" : " array");
        return (words + rest).toLowerCase(Locale.ROOT)
                + (node.typeArguments() == null ? Constants.sizes(tokens, node.typeSize()) : "(…)");
    }

    private Identity identity(ColumnOptionContext node) {
        Long start = null;
        long increment = 1;
        for (IdentityOptionContext option : node.identityOption()) {
            long value = whole(option.whole());
            if (option.START() != null) {
                start = value;
            } else if (value == 0) {
                throw tokens.error(option.start, "an identity's increment cannot be 0.");
            } else {
                increment = value;
            }
        }
        return new Identity(node.ALWAYS() != null, start == null ? Long.signum(increment) : start, increment);
    }

    private Rule foreignKey(@Nullable Name name, List<Name> columns, ReferencesContext node) {
        Action onDelete = Action.NO_ACTION;
        Action onUpdate = Action.NO_ACTION;
        for (KeyActionContext action : node.keyAction()) {
            if (action.DELETE() != null) {
                onDelete = action(action);
            } else {
                onUpdate = action(action);
            }
        }
        return new TableStatement.ForeignKey(
                name,
                columns,
                tokens.name(node.name()),
                selects.names(node.nameList()),
                onDelete,
                onUpdate,
                tokens.at(node));
    }

    private static Action action(KeyActionContext node) {
        return switch (node.stop.getType()) {
            case GrammarParser.RESTRICT -> Action.RESTRICT;
            case GrammarParser.CASCADE -> Action.CASCADE;
            case GrammarParser.NULL -> Action.SET_NULL;
            case GrammarParser.DEFAULT -> Action.SET_DEFAULT;
            default -> Action.NO_ACTION;
        };
    }

    private long whole(WholeContext node) {
        if (Constants.number(tokens, node.stop, node.MINUS() != null) instanceof Long whole) {
            return whole;
        }
        throw tokens.error(node.stop, Tokens.show(node.stop) + " is too large for a 64-bit integer.");
    }

    private Formula formula(ParserRuleContext node) {
        return new Formula(tokens.textOf(node), tokens.at(node));
    }

    private static boolean cascades(@Nullable CascadeContext node) {
        return node != null && node.CASCADE() != null;
    }
}
