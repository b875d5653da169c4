package dev.pergola.soak.gate.page;

import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The two steps by which the page is put together. */
final class Html {
    private Html() {}

    /** For the content of an element. No text goes into an attribute. */
    static String text(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    static <T> String each(Collection<T> items, Function<T, String> html) {
        return items.stream().map(html).collect(Collectors.joining());
    }
}
