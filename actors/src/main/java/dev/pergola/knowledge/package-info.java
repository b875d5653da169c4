/**
 * Claims with their evidence, as a validated layer on an ordinary graph. Start at {@link
 * dev.pergola.knowledge.Knowledge}. It uses only the public API, so it serves an embedded and a remote graph alike.
 */
@NullMarked
package dev.pergola.knowledge;

import org.jspecify.annotations.NullMarked;
