/** A seeded social graph of any size. */
package dev.pergola.soak.social;
