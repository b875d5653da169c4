/** The code journey: symbols with their references, calls and tests, which change a whole revision at a time. */
package dev.pergola.soak.journey.code;
