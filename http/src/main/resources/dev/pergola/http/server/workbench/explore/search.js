// Finds vertices by a text: first through the indexes, which is quick on any graph, then by a scan with a time limit.
import {quoted} from '../core/scope.js';
import {parse} from '../core/values.js';

export const MOST_FOUND = 12;
export const SCAN_SECONDS = 5;

export async function vertexWithId(scope, id, signal) {
  const rows = await scope.read('MATCH (v) WHERE element_id(v) = $id RETURN v', {id: parse(`${BigInt(id)}`)}, {signal});
  return rows[0]?.v;
}

/** The vertices whose indexed key is the text. The label is empty for any. */
export async function lookUp(scope, label, text, signal) {
  if (/^#\d{1,18}$/.test(text)) {
    const v = await vertexWithId(scope, text.slice(1), signal);
    return v === undefined ? [] : [v];
  }
  const keys = /^(0|-?[1-9]\d{0,17})$/.test(text) ? [text, parse(text)] : [text];
  const indexes = (await scope.read('SHOW INDEXES', {}, {signal}))
    .filter(({kind, type, state}) => kind === 'vertex' && type === 'range' && state === 'ready')
    .filter(index => label === '' || index.label === label);
  const seek = (index, key) => scope.read(
    `MATCH (v:${quoted(index.label)}) WHERE v.${quoted(index.properties[0])} = $key RETURN v LIMIT ${MOST_FOUND}`, {key}, {signal},
  ).catch(error => error.code === 'type_error' ? [] : Promise.reject(error));
  return (await Promise.all(indexes.flatMap(index => keys.map(key => seek(index, key))))).flat().map(({v}) => v);
}

/** The vertices with a text or an integer that contains the text in any case. Short ones that start with it come first. */
export async function scan(scope, label, text, signal) {
  const rows = await scope.read(
    `MATCH (v${label && ':' + quoted(label)})
     FOR property IN property_names(v)
     LET found = CASE WHEN typeof(v[property]) IN ['text', 'integer'] THEN lower(CAST(v[property] AS STRING)) END
     FILTER found CONTAINS lower($text)
     RETURN v, min(char_length(found) + CASE WHEN found STARTS WITH lower($text) THEN 0 ELSE 1000 END) AS distance
     ORDER BY distance, v LIMIT ${MOST_FOUND + 1}`,
    {text}, {signal, budget: {timeoutMs: SCAN_SECONDS * 1000}});
  return rows.map(({v}) => v);
}
