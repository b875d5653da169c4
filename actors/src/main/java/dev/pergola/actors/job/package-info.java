/**
 * Long work that outlives the process. One event-sourced actor serves every kind of job; a kind supplies {@link
 * JobSteps}. {@link JobBoard} is the way in, and loads neither Pekko Persistence nor Kryo until a job is asked for.
 */
package dev.pergola.actors.job;
