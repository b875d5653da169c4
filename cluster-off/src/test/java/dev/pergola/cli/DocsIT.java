package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples of the README and the manual. Each page runs from top to bottom in an empty folder of its own, and
 * a fenced block's language says what happens to it:
 *
 * <pre>
 * gql            runs on the page's database
 * java           statements, compiled against the jar and run; imports may stand among them
 * output         what the gql or java block above it prints (see ExpectedOutput); without one it need only succeed
 * console        "$ command" lines for bash, each followed by what it prints; one that ends in &amp; is waited for until
 *                it has printed that; port 7450 stands for a free one
 * ANY file=NAME  is saved under that name
 * </pre>
 *
 * Other blocks are not run.
 */
class DocsIT {
    private record Block(String info, String text, String place) {}

    private static final Pattern FENCED = Pattern.compile("(?ms)^( *)```([^\n]*)\n(.*?)^ *```$");
    private static final Pattern COMMAND = Pattern.compile("(?ms)^\\$ (.*?(?<!\\\\))\n(.*?)(?=^\\$ |\\z)");
    private static final Pattern LINK = Pattern.compile("]\\(([^:)#\\s]*)(?:#([^)]*))?\\)");
    private static final String IMPLIED_IMPORTS =
            "import dev.pergola.*; import java.util.*; import java.nio.file.*; import java.time.*;";

    @TempDir
    Path folder;

    static Stream<Named<Path>> pages() throws IOException {
        try (Stream<Path> top = Files.list(Shell.ROOT);
                Stream<Path> manual = Files.list(Shell.ROOT.resolve("docs"))) {
            return Stream.concat(top, manual)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(page -> Named.of(page.getFileName().toString(), page))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        String prose = FENCED.matcher(Files.readString(page)).replaceAll("").replaceAll("`[^`]*`", "");
        for (MatchResult link : LINK.matcher(prose).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesDoWhatThePageSays(Path page) throws IOException {
        List<Block> blocks = blocks(page);
        try (Shell shell = new Shell(folder)) {
            for (int i = 0; i < blocks.size(); i++) {
                Block block = blocks.get(i);
                boolean hasOutput =
                        i + 1 < blocks.size() && blocks.get(i + 1).info().equals("output");
                switch (block.info()) {
                    case "gql" ->
                        check(
                                block.place(),
                                runGql(block),
                                hasOutput ? blocks.get(++i).text() : "");
                    case "java" ->
                        check(
                                block.place(),
                                runJava(block, shell),
                                hasOutput ? blocks.get(++i).text() : "");
                    case "console" -> runCommands(block, shell);
                    case "output" -> throw new AssertionError(block.place() + " follows no gql or java block");
                    default -> {
                        if (block.info().contains(" file=")) {
                            Files.writeString(folder.resolve(block.info().replaceFirst(".* file=", "")), block.text());
                        }
                    }
                }
            }
        }
    }

    private static Stream<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'));
    }

    private static List<Block> blocks(Path page) throws IOException {
        String text = Files.readString(page).replace("7450", String.valueOf(Shell.freePort()));
        return FENCED.matcher(text)
                .results()
                .map(block -> new Block(
                        block.group(2).strip(),
                        block.group(3).indent(-block.group(1).length()),
                        page.getFileName() + ":"
                                + (text.substring(0, block.start()).lines().count() + 1)))
                .toList();
    }

    private Outcome runGql(Block block) throws IOException {
        Path database = folder.resolve("examples");
        if (Files.notExists(database)) {
            Pergola.open(database).close();
        }
        return Outcome.of("query", database, "--", block.text());
    }

    private Outcome runJava(Block block, Shell shell) throws IOException {
        String imports =
                block.text().lines().filter(line -> line.startsWith("import ")).collect(Collectors.joining());
        String statements = block.text().replaceAll("(?m)^import .*", "");
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                IMPLIED_IMPORTS + imports + "class Example { public static void main(String[] args) throws Exception {"
                        + statements + "}}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        Shell.JAR.toString(),
                        source.toString());
        assertThat(status).as("%s compiles: %s", block.place(), errors).isZero();
        return shell.run("LC_ALL=C.UTF-8 java -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED"
                + " -Dsun.misc.unsafe.memory.access=allow -cp \"$JAR\":. Example");
    }

    private static void runCommands(Block block, Shell shell) throws IOException {
        assertThat(block.text()).as(block.place()).startsWith("$ ");
        for (MatchResult step : COMMAND.matcher(block.text()).results().toList()) {
            String command = step.group(1);
            if (command.endsWith("&")) {
                shell.start(command, new ExpectedOutput(step.group(2))::matches);
            } else {
                check(block.place() + " $ " + command, shell.run(command), step.group(2));
            }
        }
    }

    /** A page may leave out what a command that succeeds says on standard error. */
    private static void check(String place, Outcome outcome, String shown) {
        ExpectedOutput expected = new ExpectedOutput(shown);
        boolean asShown = expected.matches(outcome.out() + outcome.err())
                || expected.matches(outcome.err() + outcome.out())
                || (outcome.status() == 0 && expected.matches(outcome.out()));
        assertThat(shown.isBlank() ? outcome.status() == 0 : asShown)
                .withFailMessage(
                        "%s%nshows:%n%s%nbut ended with status %d and printed:%n%s%s",
                        place, shown, outcome.status(), outcome.out(), outcome.err())
                .isTrue();
    }
}
