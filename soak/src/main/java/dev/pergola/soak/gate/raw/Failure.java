package dev.pergola.soak.gate.raw;

/** A part that ended with an exception. The subject is its journey, or empty. */
public record Failure(Part part, String subject, String message) {}
