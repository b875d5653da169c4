/** Who may call a server: tokens, and the owner-only files in a database's folder that hold them. */
package dev.pergola.http.access;
