/**
 * Packed pages: immutable primitive arrays derived from a span of keys, the packers that make them, their stored form,
 * and the bounded cache that holds them. A span has one head page, and one column page for each property.
 */
package dev.pergola.storage.page;
