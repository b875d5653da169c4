/** The command line. {@link dev.pergola.cli.Main} starts it, and each command is one class. */
package dev.pergola.cli;
