package dev.pergola.actors;

import dev.pergola.query.CachedStatement;
import dev.pergola.query.budget.Budget;
import java.util.Map;

/** A query, and how the caller wants it run. */
record Request(CachedStatement statement, Map<String, ?> parameters, Budget budget, Delivery delivery) {}
