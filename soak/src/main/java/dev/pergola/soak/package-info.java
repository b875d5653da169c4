/** Commands that take too long to be tests. {@code ./pergola soak} runs them. */
package dev.pergola.soak;
