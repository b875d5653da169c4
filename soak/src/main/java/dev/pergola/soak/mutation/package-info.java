/** Runs mutated query texts against a real database, and looks for any that end in neither a result nor a coded error. */
package dev.pergola.soak.mutation;
