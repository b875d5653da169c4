/** The evidence journey: entities, the claims about them, and the chains that lead from those to their sources. */
package dev.pergola.soak.journey.evidence;
