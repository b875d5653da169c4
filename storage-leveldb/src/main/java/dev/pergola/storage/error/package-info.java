/** The coded errors that every interface reports. */
package dev.pergola.storage.error;
