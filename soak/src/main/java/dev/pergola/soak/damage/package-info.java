/** Damages one file of a closed database at a time, and has a child process ask it questions with known answers. */
package dev.pergola.soak.damage;
