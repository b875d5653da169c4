/** Who may use a database that is served: its tokens, and their roles. */
package dev.pergola.access;
