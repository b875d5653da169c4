/**
 * The Pekko Persistence journal and snapshot store for jobs, kept in each database's system keyspace. {@link Journal}
 * does the work and knows nothing of Pekko; the two plugins only find it and translate.
 */
package dev.pergola.actors.journal;
