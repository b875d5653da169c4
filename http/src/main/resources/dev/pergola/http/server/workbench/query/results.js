// A result under three tabs, with what it took and its downloads.
import {fill, h} from '../core/dom.js';
import {count, counted, duration, words} from '../core/format.js';
import {READ_ONLY} from '../core/scope.js';
import {elementsIn, isVertex} from '../core/values.js';
import {attempt, button, download, hint, notice, progress} from '../core/widgets.js';
import {MOST_VERTICES} from '../graph/subgraph.js';
import {GraphView} from '../graph/view.js';
import {fileOf} from './downloads.js';
import {isPlan, planOf} from './plan.js';
import {MOST_ROWS, startRun} from './run.js';
import {explained, namesAGraph} from './statements.js';
import {resultTable} from './table.js';

const CHANGE = /(Created|Changed|Deleted|Inserted|Updated)$/;

/** The request is {text, params}. */
export function resultsOf(scope, request, result) {
  const summary = h('p.summary', {role: 'status'}, summaryOf(result));
  const message = h('div.stack', result.warnings.map(warning => notice('warning', warning)), !result.stats
    && notice('warning', `These are the first ${count(MOST_ROWS)} rows. A download runs the query again, and has all of them.`));
  if (result.columns.length === 0) return [notice('success', summary), message];

  const elements = result.rows.flatMap(row => [...elementsIn(row)]);
  let view;
  const pick = element => {
    tabs.open('Graph');
    view.pick(element);
  };
  const tabs = tabsOf({
    Table: () => resultTable(scope, result, pick),
    Graph: () => elements.length === 0
      ? hint('There is nothing to draw. Return vertices, edges or paths.')
      : (view = drawingOf(scope, request, elements, message)).element,
    Plan: () => isPlan(result) ? planOf(result) : fetchedPlan(scope, request),
  });
  const save = format => {
    const state = h('div', progress('Preparing the file'));
    message.append(state);
    attempt(state, async () => {
      download(`result.${format}`, await fileOf(scope, request, result, format));
      state.remove();
    });
  };
  const drawable = result.rows.length <= MOST_VERTICES && elements.some(element => !isVertex(element));
  tabs.open(isPlan(result) ? 'Plan' : drawable ? 'Graph' : 'Table');
  return [
    h('div.row', tabs.list, summary, ['csv', 'json'].map(format =>
      button(`↓ ${format.toUpperCase()}`, () => save(format), {'aria-label': `Download ${format.toUpperCase()}`}))),
    message,
    tabs.panel,
  ];
}

function summaryOf({columns, rows, stats}) {
  const changes = Object.entries(stats ?? {}).filter(([name, number]) => CHANGE.test(name) && number > 0);
  return [
    columns.length === 0 ? 'Done' : stats ? counted(rows.length, 'row') : `More than ${count(MOST_ROWS)} rows`,
    ...changes.map(([name, number]) => `${words(name)}: ${count(number)}`),
    stats && duration(stats.elapsedMs),
  ].filter(Boolean).join(' · ');
}

function drawingOf(scope, request, elements, message) {
  const own = !namesAGraph(request.text);
  const view = new GraphView(scope, {
    editable: own,
    idle: [h('h2', 'Inspector'), hint('Click a vertex or an edge.')],
    actions: element => own && isVertex(element) && h('a.button', {href: `#explore?vertex=${element.id}`}, 'Explore'),
  });
  view.add(elements);
  const ids = view.subgraph.standIns().map(({id}) => id);
  if (own && ids.length > 0) {
    attempt(message, async () =>
      view.add((await scope.read('MATCH (v) WHERE element_id(v) IN $ids RETURN v', {ids})).map(({v}) => v)));
  }
  return view;
}

function fetchedPlan(scope, {text, params}) {
  const element = h('div.scroll', progress('Planning'));
  attempt(element, async () => fill(element, planOf(await startRun(scope, explained(text).text, params, READ_ONLY).result)));
  return element;
}

/** Each tab's content is made when it is first opened. */
function tabsOf(makers) {
  const names = Object.keys(makers);
  const made = new Map();
  const panel = h('div.tab-panel', {role: 'tabpanel'});
  const buttons = names.map((name, index) => button(name, () => open(name), {role: 'tab', onkeydown(event) {
    const step = {ArrowLeft: names.length - 1, ArrowRight: 1}[event.key];
    if (step === undefined) return;
    open(names[(index + step) % names.length]);
    buttons[(index + step) % names.length].focus();
  }}));

  function open(name) {
    if (!made.has(name)) made.set(name, makers[name]());
    buttons.forEach((tab, index) => Object.assign(tab, {ariaSelected: names[index] === name, tabIndex: names[index] === name ? 0 : -1}));
    fill(panel, made.get(name)).ariaLabel = name;
  }

  return {open, panel, list: h('div.tabs', {role: 'tablist', 'aria-label': 'Result'}, buttons)};
}
