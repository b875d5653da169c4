/**
 * The functions of one row, conversions and tests on text. {@link dev.pergola.query.function.Topic} is the table that
 * the binder, the shell and the manual all read.
 */
package dev.pergola.query.function;
