// Maintenance in two steps: a request is staged, and then approved or rejected.
import {fill, h} from '../core/dom.js';
import {moment} from '../core/format.js';
import {polling} from '../core/polling.js';
import {attempt, badge, button, card, field, form, hint, notice, progress, select} from '../core/widgets.js';

const ACTIONS = {
  checkpoint: 'Moves the logs into tables, so that the database opens sooner.',
  compact: 'Gives back the room of what was overwritten or deleted.',
  repair: 'Rebuilds adjacency, indexes and counts from the records.',
};

export const subjectOf = step => `${step.action} ${step.graph ?? 'everything'}`;

export function requestsCard(scope, onChange) {
  const list = h('div.stack');
  const message = h('div');
  const meaning = hint(ACTIONS.checkpoint);
  const action = select(Object.keys(ACTIONS), {onchange: () => fill(meaning, ACTIONS[action.value])});
  const reach = select([['', 'Everything'], ...(scope.graph === null ? [] : [[scope.graph, `Graph ${scope.graph}`]])]);
  /** Each request's field outlives the list, which is redrawn while the user types. */
  const reasons = new Map();

  async function post(path, body) {
    fill(message, progress('Working'));
    await attempt(message, async () => {
      const step = await scope.call('POST', '/maintenance' + path, {body});
      fill(message, step.state !== 'staged' && notice(step.state === 'failed' ? 'error' : 'success',
        `Request ${step.request}, ${subjectOf(step)}: ${step.state}. `, step.note));
    });
    onChange();
  }

  function entryOf(step) {
    const id = `${step.request}`;
    if (!reasons.has(id)) reasons.set(id, h('input', {placeholder: 'Reason to reject', 'aria-label': 'Reason to reject', 'data-key': 'reason ' + id}));
    return h('article.entry', {'aria-label': 'Request ' + id},
      h('div.row', h('strong.name', `${id}. ${subjectOf(step)}`), badge(step.state), h('span.hint', `by ${step.actor}, ${moment(step.time)}`)),
      step.state !== 'staged' ? progress('Applying') : h('div.row',
        button('Approve', () => post(`/${id}/approve`, {}), {class: 'primary', 'data-key': 'approve ' + id}),
        reasons.get(id),
        button('Reject', () => post(`/${id}/reject`, {reason: reasons.get(id).value}), {'data-key': 'reject ' + id})));
  }

  const stage = () => post('', {action: action.value, graph: reach.value || undefined});
  return {
    poll: polling(list, 2000, signal => scope.call('GET', '/maintenance', {signal}), ({steps}) => steps.map(entryOf)),
    element: card('Maintenance',
      hint('Nothing happens until an admin approves a staged request, which must be within ten minutes.'),
      form('form.row.bottom', stage, field('Action', action), field('On', reach), h('button', 'Stage'), meaning),
      list, message),
  };
}
