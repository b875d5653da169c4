/**
 * Versions of pages. The keys that queries read are cut into spans. A version of a span is a base, whose pages are
 * cached and shared between versions, and a delta of every change since. A change states an entry's whole new value, so
 * a page made at any moment since the base began serves every later version too. All of it is immutable and shares
 * structure: a commit copies only the paths to what it changes.
 */
package dev.pergola.storage.span;
