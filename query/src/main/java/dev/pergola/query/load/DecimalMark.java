package dev.pergola.query.load;

/** What separates a number's fraction. The other of the two marks may group its thousands. */
public enum DecimalMark {
    POINT,
    COMMA
}
