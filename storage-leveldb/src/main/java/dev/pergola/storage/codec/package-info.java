/** The bytes of keys and records. Every layout here is part of the stored format, and frozen by golden tests. */
package dev.pergola.storage.codec;
