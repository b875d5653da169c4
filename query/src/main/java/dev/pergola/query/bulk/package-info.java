/** Work on tables that no limit on a transaction bounds: importing a file, and altering a large table. */
@NullMarked
package dev.pergola.query.bulk;

import org.jspecify.annotations.NullMarked;
