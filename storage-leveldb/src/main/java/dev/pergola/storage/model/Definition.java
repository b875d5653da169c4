package dev.pergola.storage.model;

import java.util.List;

/**
 * A view, or a mapping of tables to a graph. Only its text is stored, and whoever uses it binds that against {@link
 * TableCatalog#asSeenBy}.
 *
 * @param text a view's query, or a mapping's whole {@code CREATE PROPERTY GRAPH} statement
 * @param columns the names of a view's columns; none for a mapping
 * @param propertyLimit how many property names the schema had when this was defined
 */
public record Definition(String name, String text, List<String> columns, int propertyLimit) {}
