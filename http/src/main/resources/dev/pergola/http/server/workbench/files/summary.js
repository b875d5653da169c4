// What an import would do, or has done.
import {h} from '../core/dom.js';
import {count, counted, size} from '../core/format.js';
import {notice, select} from '../core/widgets.js';

const TYPES = ['text', 'integer', 'float', 'decimal', 'boolean', 'datetime', 'json', 'blob'];

export function amountOf(summary) {
  const tables = Object.entries(summary.rowsByTable);
  return tables.length === 0
    ? size(summary.vertices, summary.edges)
    : tables.map(([name, rows]) => `${counted(rows, 'row')} into ${name}`).join(', ');
}

export function detailsOf(summary) {
  const labels = [summary.verticesByLabel, summary.edgesByLabel].flatMap(Object.entries);
  return [
    h('div.chips', labels.map(([label, number]) => h('span.tag', label, h('span.hint', count(number))))),
    summary.warnings.map(warning => notice('warning', warning)),
  ];
}

/** Each file's columns with their types. `declared` maps a column to the type that the user chose for it. */
export function typesOf(summary, declared, onDeclare) {
  return summary.files.map(({file, rows, columns}) => h('section.types', {'aria-label': `Types in ${file}`},
    h('h3', file, ' ', h('span.hint', counted(rows, 'row'))),
    h('div', columns.map(({name, type}) => h('label.field', h('span', name),
      select([['', declared.has(name) ? 'Automatic' : type], ...TYPES.map(other => [other, 'as ' + other])], {
        value: declared.get(name) ?? '', 'aria-label': `Type of ${name}`, 'data-key': file + ' ' + name,
        onchange: event => onDeclare(name, event.target.value),
      }))))));
}
