/** The list of the journeys. */
package dev.pergola.soak.journey.all;
