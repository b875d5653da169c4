// The lines of EXPLAIN as a tree of steps.
import {h, styled} from '../core/dom.js';
import {count, words} from '../core/format.js';
import {hint} from '../core/widgets.js';

const BRANCH = /^([│ ]*[└├]─ )?(.*)$/s;
const STEP = /^(\S+) ?(.*?)(?: \[([a-z]+_[a-z_]+(?:, [^\]]*)?)\])?(?: \(((?:[a-z_]+=\S+ ?)+)\))?$/s;

export const isPlan = ({columns, rows}) =>
  columns.length === 1 && columns[0] === 'plan' && rows.length > 0 && rows.every(([line]) => typeof line === 'string');

export function planOf(result) {
  const steps = [];
  const notes = [];
  result.rows.forEach(([line], index) => {
    const [, branch, text] = BRANCH.exec(line);
    if (branch === undefined && index > 0) return notes.push(line);
    const [, name, detail, access, figures] = STEP.exec(text) ?? [text, text];
    const measures = new Map(figures?.split(' ').map(figure => figure.split('=')));
    steps.push({depth: (branch?.length ?? 0) / 3, name, detail, access, measures});
  });
  const rowsOf = ({measures}) => Number(measures.get('rows') ?? measures.get('estimated_rows')) || 0;
  const most = Math.max(1, ...steps.map(rowsOf));
  // The list at each depth that the next step of that depth joins.
  const lists = [h('ol')];
  for (const step of steps) {
    const inputs = h('ol');
    (lists[step.depth] ?? lists.at(-1)).append(h('li', styled(boxOf(step), {'--share': rowsOf(step) / most}), inputs));
    lists[step.depth + 1] = inputs;
  }
  return h('div.plan', hint('Rows flow upwards. A bar shows the rows of its step.'), lists[0], notes.map(note => hint(note)));
}

function boxOf({name, detail, access, measures}) {
  return h('div.step',
    h('div', h('strong', name), ' ', h('code', detail)),
    h('div.chips', access && h('span.tag', access), [...measures].map(([measure, value]) =>
      h('span.hint', `${words(measure)} `, h('b', /^\d+$/.test(value) ? count(value) : value)))));
}
