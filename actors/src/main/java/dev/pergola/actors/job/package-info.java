/**
 * Long work that outlives the process: event-sourced actors, which go on by themselves when the database is next
 * opened. {@link Jobs} is the way in, and loads neither Pekko Persistence nor Kryo until a job runs.
 */
package dev.pergola.actors.job;
