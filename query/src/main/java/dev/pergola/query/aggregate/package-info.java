/** Functions of many rows, each computed for all groups at once. */
package dev.pergola.query.aggregate;
