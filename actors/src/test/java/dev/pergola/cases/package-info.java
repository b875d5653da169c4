/**
 * Query tests as text. {@link dev.pergola.cases.CaseFile} describes the format, and the cases are in
 * {@code actors/src/test/cases}. To run them through another interface, implement {@link dev.pergola.cases.Endpoint}.
 */
package dev.pergola.cases;
