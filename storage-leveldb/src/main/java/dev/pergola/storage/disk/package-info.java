/** Files that survive a crash, folders that one process holds, and coded errors for a disk that fails or is full. */
package dev.pergola.storage.disk;
