// Values as the server writes them under "Pergola-Values: exact": what JSON has no type for is {"$tag": content}.

/** A number that JavaScript would write differently, such as 1.0 or an integer beyond 2^53. It keeps its digits. */
class Digits {
  constructor(text) { this.text = text; }
  toString() { return this.text; }
  valueOf() { return Number(this.text); }
  toJSON() { return JSON.rawJSON(this.text); }
}

export function parse(json) {
  return JSON.parse(json, (key, value, context) =>
    typeof value === 'number' && String(value) !== context.source ? new Digits(context.source) : value);
}

/** null, boolean, text, integer, float, list, map, or a tag: vertex, edge, path, datetime, date, decimal, blob. */
export function kindOf(value) {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number' || value instanceof Digits) return /^-?\d+$/.test(`${value}`) ? 'integer' : 'float';
  return Array.isArray(value) ? 'list' : tagOf(value)?.slice(1) ?? 'map';
}

/** What a tag holds. Any other value is its own content. */
export function contentOf(value) {
  const tag = isContainer(value) && !Array.isArray(value) ? tagOf(value) : undefined;
  return tag === undefined ? value : value[tag];
}

/** In a map, a key that starts with $ travels with one more. */
export const keyToName = key => key.replace(/^\$/, '');
export const nameToKey = name => name.startsWith('$') ? '$' + name : name;

/** The value without tags, as in the server's plain JSON. */
export function plain(value) {
  const content = contentOf(value);
  if (kindOf(value) === 'decimal') return new Digits(content);
  if (!isContainer(content)) return content;
  return Array.isArray(content)
    ? content.map(plain)
    : Object.fromEntries(Object.entries(content).map(([key, item]) => [keyToName(key), plain(item)]));
}

export function textOf(value) {
  const content = plain(value);
  return isContainer(content) ? JSON.stringify(content) : `${content}`;
}

export const isVertex = element => element.labels !== undefined;

/** Yields the vertices and edges in a value, however deep, without their tags. */
export function* elementsIn(value) {
  const kind = kindOf(value);
  if (kind === 'vertex' || kind === 'edge') {
    yield contentOf(value);
  } else if (isContainer(contentOf(value))) {
    for (const item of Object.values(contentOf(value))) yield* elementsIn(item);
  }
}

function isContainer(value) {
  return typeof value === 'object' && value !== null && !(value instanceof Digits);
}

function tagOf(object) {
  const keys = Object.keys(object);
  return keys.length === 1 && /^\$[a-z]/.test(keys[0]) ? keys[0] : undefined;
}
