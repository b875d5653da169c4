/**
 * The keyspace on LevelDB 1.13 through JNI. That version's defaults return wrong data in silence or crash the JVM, so
 * everything here checks before it trusts; {@code docs/durability.md} lists the hazards.
 */
package dev.pergola.storage.keyspace.leveldb;
