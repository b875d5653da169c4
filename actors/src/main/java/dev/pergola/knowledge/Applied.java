package dev.pergola.knowledge;

import dev.pergola.Summary;
import java.util.List;

/** What a batch did. The versions are those that its elements are now at, in its order. */
public record Applied(List<Long> versions, Summary summary) {}
