package dev.pergola.actors.job;

import java.util.Map;

/**
 * What a job is to do. It never changes.
 *
 * @param request JSON values: {@code Long}, {@code Double}, text, booleans, lists and maps
 */
public record JobDefinition(String id, String kind, String graph, Map<String, Object> request) {}
