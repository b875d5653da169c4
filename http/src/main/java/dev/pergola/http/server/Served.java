package dev.pergola.http.server;

import dev.pergola.Pergola;
import dev.pergola.access.Role;
import dev.pergola.http.access.Token;
import java.nio.file.Path;

/**
 * A database on a server.
 *
 * @param reader the same database, opened read-only
 * @param runToken opens it alone, as an admin, for this run
 */
record Served(String name, Path folder, Pergola database, Pergola reader, Token runToken, Sessions sessions) {
    Pergola as(Role role) {
        return role == Role.READ ? reader : database;
    }
}
