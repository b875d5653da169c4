/**
 * The guards around a native engine, written once for LevelDB and RocksDB, whose logs and manifests share a format.
 * Everything here checks before it trusts; {@code docs/durability.md} lists the hazards.
 */
package dev.pergola.storage.keyspace.lsm;
