// The audit trail, newest first.
import {fill, h} from '../core/dom.js';
import {count, moment} from '../core/format.js';
import {polling} from '../core/polling.js';
import {badge, button, card, hint, table} from '../core/widgets.js';
import {subjectOf} from './requests.js';

const PAGE = 50;
const STEPS_PER_REPLY = 1000;

export function auditCard(scope) {
  const body = h('div.stack');
  let steps = [];
  let shown = PAGE;

  /** Entries are never changed, so only the new ones are fetched. */
  async function load(signal) {
    let reply;
    do {
      const known = steps;
      reply = await scope.call('GET', '/audit', {signal, parameters: {after: known.at(-1)?.number}});
      steps = [...known, ...reply.steps];
    } while (reply.steps.length === STEPS_PER_REPLY);
    return steps.length;
  }

  function render() {
    const older = () => {
      shown += PAGE;
      fill(body, render());
    };
    return steps.length === 0 ? hint('It is empty.') : [
      table('Audit trail', ['#Request', 'What', 'Step', 'When', 'Who', 'Note'], steps.slice(-shown).reverse().map(step =>
        [`${step.request}`, subjectOf(step), badge(step.state), moment(step.time), step.actor, step.note])),
      steps.length > shown && h('div.row', button(`Show older (${count(steps.length - shown)})`, older, {'data-key': 'older'})),
    ];
  }

  return {element: card('Audit trail', body), poll: polling(body, 3000, load, render)};
}
