/** RocksDB through JNI, for machines that cannot load LevelDB. The guards around it are in {@code lsm}. */
package dev.pergola.storage.keyspace.rocksdb;
