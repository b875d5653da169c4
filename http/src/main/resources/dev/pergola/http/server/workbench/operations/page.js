// Maintenance: what the database uses and, for an admin, requests, checks, running queries and the audit trail.
import {h} from '../core/dom.js';
import {bytes, count} from '../core/format.js';
import {polling} from '../core/polling.js';
import {card, facts, hint} from '../core/widgets.js';
import {auditCard} from './audit.js';
import {checkCard} from './check.js';
import {requestsCard} from './requests.js';
import {runningCard} from './running.js';

export function maintenancePage(scope) {
  const figures = h('div');
  const polls = [polling(figures, 3000, signal => scope.call('GET', '/overview', {signal}), overview => facts([
    ['Disk', bytes(overview.diskBytes)],
    [`Cache of ${bytes(overview.cacheLimitBytes)}`, bytes(overview.cacheBytes)],
    ['Graphs', count(overview.graphs.length)],
    ['Tables', count(Object.keys(overview.tableRows).length)],
    ['Leases', count(overview.activity.leases)],
    ['Sessions', count(overview.activity.sessions)],
  ]))];
  const element = h('div.page.narrow', card(`Database ${scope.database}`, figures));
  if (scope.isAdmin) {
    const parts = [requestsCard(scope, () => polls.forEach(poll => poll.refresh())), auditCard(scope), runningCard(scope)];
    polls.push(...parts.map(({poll}) => poll));
    element.append(...parts.map(part => part.element), checkCard(scope));
  } else {
    element.append(hint('Maintenance and the audit trail need a token with the admin role.'));
  }
  return {element, show: () => polls.forEach(poll => poll.start()), hide: () => polls.forEach(poll => poll.stop())};
}
