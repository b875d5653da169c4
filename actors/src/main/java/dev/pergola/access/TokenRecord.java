package dev.pergola.access;

import java.time.Instant;

/**
 * What is known of a token, without its secret.
 *
 * @param name a note on whom it is for; may be empty
 */
public record TokenRecord(String id, Role role, String name, Instant created) {}
