/** The interfaces of the embedded API, for a database on a server. Start at {@link dev.pergola.http.client.PergolaClient}. */
package dev.pergola.http.client;
