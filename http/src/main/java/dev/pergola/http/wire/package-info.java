/** The JSON documents of the HTTP API, each with the code that writes it beside the code that reads it. */
package dev.pergola.http.wire;
