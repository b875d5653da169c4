package dev.pergola.soak.journey.code;

import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.blocks.Blocks;
import java.util.List;
import java.util.random.RandomGenerator;

/** What repositories, files and symbols are called. Two symbols in a row have one name, as overloads do. */
final class Names {
    private static final List<String> VERBS =
            List.of("parse", "read", "write", "build", "find", "check", "merge", "send", "load", "close");
    private static final List<String> NOUNS = List.of(
            "header", "token", "request", "buffer", "record", "index", "page", "stream", "option", "schema", "session",
            "message");

    private Names() {}

    /** One word of letters, so that a full-text index does not split it. */
    static String project(int vertex) {
        int block = vertex / Blocks.VERTICES;
        return "project" + (char) ('a' + block / 26) + (char) ('a' + block % 26);
    }

    static String path(int file) {
        return project(file) + "/src/File" + file % Blocks.VERTICES;
    }

    /** A verb, a noun and the project. */
    static List<String> words(int symbol) {
        RandomGenerator random = Draws.of("name", symbol / 2);
        return List.of(
                VERBS.get(random.nextInt(VERBS.size())), NOUNS.get(random.nextInt(NOUNS.size())), project(symbol));
    }

    /** Unique, and the same in every revision. It ends in a slash and the ID. */
    static String key(int vertex) {
        if (Codebase.TESTS.has(vertex)) {
            return project(vertex) + "#test/" + vertex;
        }
        List<String> words = words(vertex);
        return project(vertex) + "#" + words.get(0) + "_" + words.get(1) + "/" + vertex;
    }

    static int vertexOf(String key) {
        return Integer.parseInt(key.substring(key.lastIndexOf('/') + 1));
    }
}
