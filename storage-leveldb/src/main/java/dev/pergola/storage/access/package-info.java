/** The narrow interface through which the query engine reads and changes a graph. */
package dev.pergola.storage.access;
