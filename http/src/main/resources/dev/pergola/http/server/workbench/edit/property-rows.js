// The properties of an element as rows of a form, and the changes that were typed into them.
import {h} from '../core/dom.js';
import {Problem} from '../core/http.js';
import {contentOf, keyToName, kindOf, nameToKey, parse} from '../core/values.js';
import {button, select} from '../core/widgets.js';

/** How each type reads its text. It throws or gives undefined for one that does not fit. The server checks the tagged. */
const TYPES = {
  text: text => text,
  integer: text => /^\s*-?\d+\s*$/.test(text) ? parse(`${BigInt(text)}`) : undefined,
  float: readFloat,
  boolean: text => new Map([['true', true], ['false', false]]).get(text.trim().toLowerCase()),
  datetime: text => ({$datetime: text.trim()}),
  date: text => ({$date: text.trim()}),
  decimal: text => ({$decimal: text.trim()}),
  blob: text => ({$blob: text.trim()}),
  json: parse,
};

function readFloat(text) {
  if (/^(NaN|-?Infinity)$/.test(text.trim())) return {$float: text.trim()};
  const number = Number(text);
  if (text.trim() === '' || !Number.isFinite(number)) return undefined;
  return parse(/[.e]/.test(`${number}`) ? `${number}` : `${number}.0`);
}

export function propertyRows(properties) {
  const rows = new Set();
  const list = h('div.property-rows');

  function addRow(key, value) {
    const kind = kindOf(value) in TYPES ? kindOf(value) : 'json';
    const name = h('input', {value: keyToName(key), required: true, 'aria-label': 'Name', placeholder: 'name'});
    const type = select(Object.keys(TYPES), {value: kind, 'aria-label': `Type of ${name.value}`.trim()});
    const input = h('textarea', {rows: 1, 'aria-label': `Value of ${name.value}`.trim(), spellcheck: 'false',
      value: kind === 'json' ? JSON.stringify(value) : `${contentOf(value)}`});
    const initial = {name: name.value, text: input.value};
    // What was not touched keeps its stored form, which a control may not: it changes line ends.
    const row = () => [
      name.value === initial.name ? key : nameToKey(name.value),
      type.value === kind && input.value === initial.text ? value : read(name.value, type.value, input.value)];
    const remove = button('×', () => {
      rows.delete(row);
      element.remove();
      add.focus();
    }, {class: 'quiet', 'aria-label': `Remove ${name.value}`.trim(), title: 'Remove'});
    const element = h('div', name, type, input, remove);
    rows.add(row);
    list.append(element);
    return name;
  }

  const add = button('Add a property', () => addRow('', '').focus());
  Object.entries(properties).forEach(([key, value]) => addRow(key, value));
  return {
    element: h('div.stack', list, h('div.row', add)),
    /** The properties as they now stand. It throws if one cannot be read. */
    read() {
      const entries = [...rows].map(row => row());
      const twice = entries.find(([key], index) => entries.findIndex(([other]) => other === key) !== index);
      if (twice) throw new Problem('invalid_argument', `Two properties are named ${keyToName(twice[0])}. Rename one.`);
      return Object.fromEntries(entries);
    },
  };
}

function read(name, type, text) {
  let value;
  try {
    value = TYPES[type](text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (value === undefined) {
    throw new Problem('type_error', `The value of ${name} is not a valid ${type}. Correct it, or choose another type.`);
  }
  return value;
}
