package dev.pergola.query.function;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of functions, by topic. A topic's functions are loaded when a search first gets that far. */
public enum Topic {
    ELEMENTS("Elements and paths"),
    CHOICES("Choices"),
    LISTS("Lists"),
    NUMBERS("Numbers"),
    TEXT("Text"),
    PATTERNS("Regular expressions"),
    DATETIMES("Date-times"),
    JSON("JSON");

    private final String title;

    Topic(String title) {
        this.title = title;
    }

    /** The function with this name in lower case. */
    public static @Nullable ScalarFunction find(String name) {
        for (Topic topic : values()) {
            for (ScalarFunction function : topic.functions()) {
                if (function.signature().names().contains(name)) {
                    return function;
                }
            }
        }
        return null;
    }

    /** Every name of every function. */
    public static List<String> functionNames() {
        return Arrays.stream(values())
                .flatMap(topic -> topic.functions().stream())
                .flatMap(function -> function.signature().names().stream())
                .toList();
    }

    public String title() {
        return title;
    }

    public List<ScalarFunction> functions() {
        return switch (this) {
            case ELEMENTS -> ElementFunctions.ALL;
            case CHOICES -> ChoiceFunctions.ALL;
            case LISTS -> ListFunctions.ALL;
            case NUMBERS -> NumberFunctions.ALL;
            case TEXT -> TextFunctions.ALL;
            case PATTERNS -> RegexFunctions.ALL;
            case DATETIMES -> DateTimeFunctions.ALL;
            case JSON -> JsonFunctions.ALL;
        };
    }
}
