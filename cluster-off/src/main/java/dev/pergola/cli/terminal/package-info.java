/** What commands print: results on standard output, everything else on standard error, all of it UTF-8. */
package dev.pergola.cli.terminal;
