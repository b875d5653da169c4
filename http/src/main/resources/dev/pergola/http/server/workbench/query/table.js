// A result's rows, a page at a time.
import {fill, h} from '../core/dom.js';
import {count} from '../core/format.js';
import {kindOf} from '../core/values.js';
import {button, hint} from '../core/widgets.js';
import {cell} from '../graph/cells.js';

const PAGE = 100;
const NUMBERS = ['integer', 'float', 'decimal', 'null'];

export function resultTable(scope, {columns, rows}, onPick) {
  const element = h('div.result-table');
  const kinds = columns.map((_, at) => rows.length > 0 && rows.every(row => NUMBERS.includes(kindOf(row[at]))) ? '.number' : '');

  function show(start) {
    const end = Math.min(rows.length, start + PAGE);
    const turn = (text, to) => button(text, () => to >= 0 && to < rows.length && show(to),
      {'data-key': text, 'aria-disabled': `${to < 0 || to >= rows.length}`});
    fill(element,
      h('div.scroll', {tabindex: 0, role: 'region', 'aria-label': 'Rows'}, h('table',
        h('thead', h('tr', h('td.position'), columns.map((name, at) => h('th' + kinds[at], name)), h('td.rest'))),
        h('tbody', rows.slice(start, end).map((row, index) => h('tr',
          h('td.position', count(start + index + 1)),
          row.map((value, at) => h('td' + kinds[at], cell(scope, value, onPick))),
          h('td.rest')))))),
      rows.length === 0 && hint('No rows.'),
      rows.length > PAGE && h('div.row.end',
        hint(`${count(start + 1)} to ${count(end)} of ${count(rows.length)}`), turn('Previous', start - PAGE), turn('Next', start + PAGE)));
  }

  show(0);
  return element;
}
