/** The HTTP server. Start at {@link dev.pergola.http.server.Server#start}. */
package dev.pergola.http.server;
