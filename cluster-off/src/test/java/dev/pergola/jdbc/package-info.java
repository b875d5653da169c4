/** The driver, through JDBC's interfaces and through clients that others wrote. */
package dev.pergola.jdbc;
