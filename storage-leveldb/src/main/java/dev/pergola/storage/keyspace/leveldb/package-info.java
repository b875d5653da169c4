/** LevelDB 1.13 through JNI: its calls, its options and its table files. The guards around it are in {@code lsm}. */
package dev.pergola.storage.keyspace.leveldb;
