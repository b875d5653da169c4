package dev.pergola.http.access;

import java.net.URI;

/** A database on a server, {@code http://host:port/v1/db/NAME}, and a token for it. */
public record Endpoint(URI url, Token token) {}
