// The queries that run or wait on the server.
import {h} from '../core/dom.js';
import {duration} from '../core/format.js';
import {polling} from '../core/polling.js';
import {attempt, button, card, hint, table} from '../core/widgets.js';

/** Quicker ones, such as this page's own, are over before they could be read. */
const SHORTEST_MILLIS = 500;

export function runningCard(scope) {
  const body = h('div');
  const message = h('div');
  const load = async signal =>
    (await scope.call('GET', '/queries', {signal})).queries.filter(query => query.elapsedMs >= SHORTEST_MILLIS);
  const cancel = query => attempt(message, () => scope.call('DELETE', '/queries/' + query.id).finally(poll.refresh));
  const poll = polling(body, 1500, load, queries => queries.length === 0
    ? hint('None has run for more than half a second.')
    : table('Running queries', ['Query', 'Token', '#Time', ''], queries.map(query => [
      h('code', query.query ?? query.route),
      query.token,
      duration(query.elapsedMs) + (query.waiting ? ', waiting' : ''),
      button('Cancel', () => cancel(query), {'data-key': query.id})])));
  return {poll, element: card('Running queries', body, message)};
}
