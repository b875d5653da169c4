/** The social journey: one hop, trails and shortest paths among people, while their edges come and go. */
package dev.pergola.soak.journey.social;
