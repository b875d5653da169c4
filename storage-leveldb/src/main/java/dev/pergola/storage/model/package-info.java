/** A graph as the store holds it: records with numbered names, the schema that names them, and their counts. */
package dev.pergola.storage.model;
