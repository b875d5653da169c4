/** An ordered, durable map from bytes to bytes, and the rules that make its engine safe to rely on. */
package dev.pergola.storage.keyspace;
