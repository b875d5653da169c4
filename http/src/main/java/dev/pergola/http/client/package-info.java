/** Runs queries on a server. */
package dev.pergola.http.client;
