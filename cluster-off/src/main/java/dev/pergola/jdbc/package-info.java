/**
 * The JDBC driver. It reaches a database only through {@link dev.pergola.Pergola} and its sessions. Each JDBC interface
 * is served by a class that has just the methods which Pergola supports: see {@code Facade}.
 */
package dev.pergola.jdbc;
