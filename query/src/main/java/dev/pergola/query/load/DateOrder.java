package dev.pergola.query.load;

/** How to read a date such as 03/04/2024. */
public enum DateOrder {
    /** The day comes first. */
    DMY,
    /** The month comes first. */
    MDY
}
