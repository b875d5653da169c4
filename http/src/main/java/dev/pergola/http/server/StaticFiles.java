package dev.pergola.http.server;

import dev.pergola.actors.Background;
import dev.pergola.http.wire.Schema;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;
import org.apache.pekko.http.scaladsl.server.directives.ContentTypeResolver;
import org.jspecify.annotations.Nullable;

/** Routes for the files of pages, which are in the jar, need no token, and may load nothing from elsewhere. */
final class StaticFiles {
    private static final String SWAGGER_UI = "/META-INF/resources/webjars/swagger-ui/5.35.1/";
    private static final String API_PAGE = "/dev/pergola/http/server/api/";

    private static final List<HttpHeader> HEADERS = List.of(
            RawHeader.create(
                    "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
                            + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
            RawHeader.create("X-Content-Type-Options", "nosniff"),
            RawHeader.create("Referrer-Policy", "no-referrer"),
            RawHeader.create("Cache-Control", "no-cache"));

    private StaticFiles() {}

    static List<ApiRoute> apiPage() {
        Map<String, String> files = Map.of(
                "api.js", API_PAGE + "api.js",
                "api.css", API_PAGE + "api.css",
                "swagger-ui.css", SWAGGER_UI + "swagger-ui.css",
                "swagger-ui-bundle.js", SWAGGER_UI + "swagger-ui-bundle.js");
        return List.of(
                page("/api", API_PAGE + "index.html", "A page on which to browse and try these routes."),
                folder("/api", files::get, "That page's scripts and styles."));
    }

    /** One resource at one address. */
    static ApiRoute page(String path, String resource, String summary) {
        return ApiRoute.ofServer(path, null, summary)
                .gives("text/html", Schema.TEXT)
                .to(exchange -> send(resource));
    }

    /** @param resourceOf gives the resource for a file's name, or null; it alone decides what can be reached */
    static ApiRoute folder(String path, Function<String, @Nullable String> resourceOf, String summary) {
        return ApiRoute.ofServer(path + "/{file}", null, summary)
                .gives("*/*", Schema.FILE)
                .to(exchange -> send(resourceOf.apply(exchange.path("file"))));
    }

    static CompletionStage<HttpResponse> send(@Nullable String resource) {
        if (resource == null || StaticFiles.class.getResource(resource) == null) {
            throw new CodedException(ErrorCode.NOT_FOUND, "There is no such file.");
        }
        return CompletableFuture.supplyAsync(
                () -> HttpResponse.create()
                        .addHeaders(HEADERS)
                        .withEntity(ContentTypeResolver.Default().resolve(resource), bytesOf(resource)),
                Background.UNBOUNDED);
    }

    private static byte[] bytesOf(String resource) {
        try {
            return IOUtils.resourceToByteArray(resource);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
