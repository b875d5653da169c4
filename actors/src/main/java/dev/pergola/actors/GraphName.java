package dev.pergola.actors;

/** A graph as a caller names it. Unless it is exact, it also fits a graph whose name differs only in case. */
record GraphName(String text, boolean exact) {}
