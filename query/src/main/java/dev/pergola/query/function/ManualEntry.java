package dev.pergola.query.function;

/** What the manual says of a function. The example and its answer are expressions, which a test runs and compares. */
public record ManualEntry(String meaning, String example, String answer) {}
