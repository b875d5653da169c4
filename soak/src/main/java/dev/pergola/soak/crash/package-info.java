/**
 * Kills a process that commits, and compares what survives with what it had acknowledged. The product has no kill
 * points: a debugger stops the child at a method, and strace kills it at a system call inside the engine.
 */
package dev.pergola.soak.crash;
