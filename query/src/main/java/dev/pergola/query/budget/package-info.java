/** What a query may use, and the meter that holds it to that. */
package dev.pergola.query.budget;
