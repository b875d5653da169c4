// Where statements lie in a text, and where in it an error points.

/** Quoted text and names, and comments, also if they are never closed. */
const OPAQUE = /'[^']*'?|"[^"]*"?|`[^`]*`?|(--|\/\/).*|(\/\*)[^]*?(?:\*\/|$)/g;

const blank = text => text.replace(/[^\n]/g, ' ');

/** The text with the same length, but spaces for comments and ' for all that is quoted. */
export function codeOf(text) {
  return text.replace(OPAQUE, (found, line, block) => line || block ? blank(found) : "'".repeat(found.length));
}

/** Whether elements in the result may be of another graph than the chosen one, where their IDs mean something else. */
export function namesAGraph(text) {
  return /(?<![.:])\b(USE|SESSION\s+SET|GRAPH_TABLE|GRAPH_NODES|GRAPH_EDGES|FROM)\b/i.test(codeOf(text));
}

/**
 * A request for the plan of the last statement, as {text, origin}. The others are left out, but for USE.
 * origin(offset) turns a place in it into one in the given text.
 */
export function explained(text) {
  const statements = [...codeOf(text).matchAll(/[^;\s][^;]*;?/g)];
  const last = statements.pop() ?? Object.assign([''], {index: 0});
  let before = blank(text.slice(0, last.index));
  for (const {index, 0: {length}} of statements.filter(([code]) => /^USE\s+\S+\s*;$/i.test(code))) {
    before = before.slice(0, index) + text.slice(index, index + length) + before.slice(index + length);
  }
  const prefix = /^EXPLAIN\b/i.test(last[0]) ? '' : 'EXPLAIN ';
  return {
    text: before + prefix + text.slice(last.index),
    origin: offset => offset < last.index ? offset : Math.max(last.index, offset - prefix.length),
  };
}

/** The offset that a message's "line 2, column 7" means, if it has one. Columns count code points. */
export function offsetIn(text, message) {
  const [, line, column] = /\bline (\d+), column (\d+):/.exec(message) ?? [];
  const lines = text.split('\n');
  if (line === undefined || line > lines.length) return undefined;
  const before = [...lines[line - 1]].slice(0, column - 1).join('');
  return [...lines.slice(0, line - 1), before].join('\n').length;
}
