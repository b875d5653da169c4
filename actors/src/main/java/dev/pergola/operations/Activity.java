package dev.pergola.operations;

/**
 * What a database's callers hold at one moment.
 *
 * @param queries the running queries and open cursors, but for those that end within their first milliseconds
 * @param leases the snapshots that those pin
 * @param sessions the open transactions and read sessions
 */
public record Activity(long queries, long leases, long sessions) {}
