/** Backups of a live database that any engine can restore: writing one, verifying it, and restoring it. */
package dev.pergola.storage.backup;
