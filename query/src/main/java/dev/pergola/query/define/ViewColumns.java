package dev.pergola.query.define;

/** Binds the query of a view, with whatever graphs it reads. */
public interface ViewColumns {
    /** The names of its columns. Throws if it means nothing on this schema of the tables. */
    List<String> of(String query, Schema tables);
}
