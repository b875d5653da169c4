/** A database's folder: its format marker, its lock, its list of graphs and the keyspace of each, whatever they hold. */
package dev.pergola.storage.folder;
