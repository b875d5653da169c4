/** {@code pergola shell}: reads statements from a terminal or a pipe, and runs them on one connection. */
package dev.pergola.cli.shell;
