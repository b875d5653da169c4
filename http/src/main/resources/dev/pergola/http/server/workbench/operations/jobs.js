// Jobs: their progress, the buttons that steer them, and a form that starts algorithms.
import {fill, h} from '../core/dom.js';
import {words} from '../core/format.js';
import {uniqueName} from '../core/http.js';
import {polling} from '../core/polling.js';
import {textOf} from '../core/values.js';
import {attempt, badge, button, card, checkbox, field, form, hint, notice, progress} from '../core/widgets.js';

const ALGORITHMS = ['pagerank', 'degree', 'weak_components', 'strong_components', 'label_propagation', 'local_clustering', 'triangle_count'];

const ACTIONS = {
  running: ['Pause', 'Cancel'],
  paused: ['Resume', 'Cancel'],
  cancelled: ['Resume', 'Remove'],
  failed: ['Resume', 'Remove'],
  done: ['Remove'],
};

export function jobsPage(scope) {
  const list = h('div.stack');
  const message = h('div');
  const poll = polling(list, 1000, signal => scope.call('GET', '/jobs', {signal}), ({jobs}) => jobs.length === 0
    ? hint('There are no jobs. Algorithms, repairs and imports into a graph with data appear here.')
    : jobs.toSorted((a, b) => (b.state === 'running') - (a.state === 'running')).map(entryOf));

  async function change(method, path, options) {
    fill(message);
    await attempt(message, () => scope.call(method, path, options));
    poll.refresh();
  }

  function steer(job, action) {
    const path = '/jobs/' + encodeURIComponent(job.id);
    return action === 'Remove' ? change('DELETE', path) : change('POST', `${path}/${action.toLowerCase()}`);
  }

  function entryOf(job) {
    const result = Object.entries(job.result);
    return h('article.entry', {'aria-label': job.id},
      h('div.row', h('strong.name', job.id), badge(job.state), h('span.hint.apart', `${job.kind} on ${job.graph}`),
        scope.mayWrite && ACTIONS[job.state].filter(action => action !== 'Resume' || job.kind !== 'repair').map((action, index) =>
          button(action, () => steer(job, action), {'data-key': `${index} ${job.id}`}))),
      job.state === 'running' ? progress(job.stage, job.fraction) : job.state !== 'done' && hint(job.stage),
      job.errorCode && notice('error', h('strong', job.errorCode), h('pre', job.errorMessage)),
      result.length > 0 && h('details', h('summary', 'Result'),
        h('dl.properties', result.map(([name, value]) => [h('dt', words(name)), h('dd', textOf(value))]))));
  }

  const start = request => change('POST', '/jobs', {body: {...request, graph: scope.graph, operationId: 'algorithms-' + uniqueName()}});
  return {
    element: h('div.page.narrow', scope.mayWrite && scope.graph !== null && algorithmsCard(start), card('Jobs', message, list)),
    show: poll.start,
    hide: poll.stop,
  };
}

function algorithmsCard(start) {
  const boxes = ALGORITHMS.map((name, index) => ({name, ...checkbox(words(name), {checked: index === 0})}));
  const table = h('input', {value: 'vertex_scores', placeholder: 'none'});
  const submit = h('button.primary', 'Start the job');
  const outputs = () => boxes.filter(({input}) => input.checked).map(({name}) => ({algorithm: name}));
  return card('Run algorithms', form('form.stack', () => start({outputs: outputs(), table: table.value.trim() || undefined}),
    h('div.row', {onchange: () => submit.disabled = outputs().length === 0}, boxes.map(({element}) => element)),
    h('div.row.bottom', field('Table for the results', table), submit),
    hint('Without a table, each vertex gets a property named after each algorithm.')));
}
