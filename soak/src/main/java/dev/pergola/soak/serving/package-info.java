/** A server under many clients at once: whether its answers stay right, and whether it gives back all that they used. */
package dev.pergola.soak.serving;
