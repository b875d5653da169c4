/** Values as JSON and as CSV, in the one spelling that HTTP, the command line and files share. */
package dev.pergola.query.format;
