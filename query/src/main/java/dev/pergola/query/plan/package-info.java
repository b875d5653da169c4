/**
 * A query as a list of steps, each from rows to rows. The planner replaces each pattern with the scans, seeks and
 * expansions that match it, then drops what nothing reads and takes the shortcuts that this allows.
 */
package dev.pergola.query.plan;
