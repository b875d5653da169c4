// A vertex's edges, fetched a page at a time, so that a vertex with millions costs the browser no more than any other.
import {h} from '../core/dom.js';
import {count} from '../core/format.js';
import {quoted} from '../core/scope.js';
import {button, hint} from '../core/widgets.js';

const PAGE = 25;
const FIRST_PAGE = 36;
const MOST_FIRST_GROUPS = 12;

const pattern = (outgoing, edge) => `MATCH (v)${outgoing ? `-[${edge}]->` : `<-[${edge}]-`}(n) WHERE element_id(v) = $id`;

/** Resolves to the vertex's edges in groups by label and direction: {label, outgoing, total, fetched}. */
export async function groupsOf(scope, vertex) {
  const side = async outgoing => {
    const rows = await scope.read(`${pattern(outgoing, 'e')} RETURN type(e) AS label, count(*) AS total ORDER BY label`, {id: vertex.id});
    return rows.map(row => ({...row, outgoing, fetched: 0}));
  };
  return (await Promise.all([side(true), side(false)])).flat();
}

/** Resolves to the next edges of a group, and their far vertices. */
export async function nextPage(scope, vertex, group, size = PAGE) {
  const rows = await scope.read(
    `${pattern(group.outgoing, 'e:' + quoted(group.label))} RETURN n, e OFFSET $skipped LIMIT $size`,
    {id: vertex.id, skipped: group.fetched, size});
  return rows.flatMap(({n, e}) => [n, e]);
}

/** Shares the first page among the groups, the smallest first, so that a rare label is not drowned by a common one. */
export function firstShares(groups) {
  const chosen = groups.toSorted((a, b) => a.total - b.total).slice(0, MOST_FIRST_GROUPS);
  let left = FIRST_PAGE;
  return chosen.map((group, index) => {
    const share = Math.min(group.total, Math.floor(left / (chosen.length - index)));
    left -= share;
    return [group, share];
  });
}

export function groupList(groups, onMore) {
  return groups.length === 0 ? hint('It has no edges.') : h('ul.groups', groups.map(group => {
    const left = group.total - group.fetched;
    const name = `${group.outgoing ? 'outgoing' : 'incoming'} ${group.label}`;
    return h('li',
      h('span.name', {title: name}, `${group.outgoing ? '→' : '←'} ${group.label}`),
      h('span.hint', left > 0 ? `${count(group.fetched)} of ${count(group.total)}` : count(group.total)),
      left > 0 && button(`+${Math.min(PAGE, left)}`, () => onMore(group), {'aria-label': `More ${name}`, 'data-key': name}));
  }));
}
