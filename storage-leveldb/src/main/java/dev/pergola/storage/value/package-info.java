/**
 * What queries compute and properties hold. A value is a plain Java object: see {@link
 * dev.pergola.storage.value.ValueKind} for the classes, and {@link dev.pergola.storage.value.Values} for their order.
 */
package dev.pergola.storage.value;
