package dev.pergola.http.server;

import dev.pergola.http.wire.Schema;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.function.Topic;
import dev.pergola.query.syntax.ScriptText;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workbench's files. They hold no data: its pages call the same routes as any client, with a token. */
final class WorkbenchRoutes {
    private static final String FILES = "/dev/pergola/http/server/workbench/";
    private static final String ACE = "/META-INF/resources/webjars/ace/1.23.4/";
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";

    /** The runnable jar keeps only these files of the two libraries. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "lib/ace.css", ACE + "css/ace.css",
            "lib/ace.js", ACE + "src-min-noconflict/ace.js",
            "lib/ext-language_tools.js", ACE + "src-min-noconflict/ext-language_tools.js",
            "lib/echarts.js", ECHARTS + "dist/echarts.esm.min.js");

    /** No such path leaves the folder. */
    private static final Pattern OWN_FILE = Pattern.compile("[a-z]+/[a-z-]+\\.(js|css|svg)");

    private static final Schema WORDS = Schema.object("Words")
            .field("keywords", Schema.TEXT.list(), "In upper case.")
            .field("functions", Schema.TEXT.list(), "With the aggregates.");

    private WorkbenchRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                StaticFiles.page("/", FILES + "index.html", "The workbench."),
                ApiRoute.ofServer("/workbench/{folder}/{file}", null, "Its scripts and styles.")
                        .gives("*/*", Schema.FILE)
                        .to(exchange ->
                                StaticFiles.send(resourceOf(exchange.path("folder") + "/" + exchange.path("file")))),
                ApiRoute.ofServer("/workbench/words", null, "The words of the language, for its editor.")
                        .gives(WORDS)
                        .to(exchange -> Replies.json(
                                exchange, Map.of("keywords", ScriptText.keywords(), "functions", functions()))));
    }

    private static @Nullable String resourceOf(String path) {
        return LIBRARIES.getOrDefault(path, OWN_FILE.matcher(path).matches() ? FILES + path : null);
    }

    private static List<String> functions() {
        return Stream.concat(Topic.functionNames().stream(), AggregateFunction.names().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
