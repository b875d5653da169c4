// The degree distribution: how many vertices have how many edges. It is counted, not estimated.
import {fill, h} from '../core/dom.js';
import {count} from '../core/format.js';
import {latestOnly} from '../core/http.js';
import {quoted} from '../core/scope.js';
import {attempt, card, hint, progress, select, table} from '../core/widgets.js';
import {barChart} from './chart.js';

const SIDES = {Outgoing: edge => `-[${edge}]->`, Incoming: edge => `<-[${edge}]-`};

/** Bucket 0 is for no edges, and bucket n for 2^(n-1) up to below 2^n. */
const bucketOf = degree => 32 - Math.clz32(degree);
const nameOf = bucket => bucket < 2 ? `${bucket}` : `${count(2 ** (bucket - 1))}–${count(2 ** bucket - 1)}`;

export function degreesCard(scope) {
  const nextSignal = latestOnly();
  const body = h('div.stack');
  const label = select([['', 'All edges'], ...scope.names.edge_labels], {'aria-label': 'Edge label', onchange: load});
  let chart;

  function close() {
    chart?.close();
    return nextSignal();
  }

  function load() {
    const signal = close();
    fill(body, progress('Counting'));
    attempt(body, async () => {
      const sides = await Promise.all(Object.values(SIDES).map(edge => scope.read(
        `MATCH (v) LET edges = COUNT { (v)${edge(label.value && ':' + quoted(label.value))}() }
         RETURN edges, count(*) AS vertices ORDER BY edges`, {}, {signal})));
      const highest = sides.map(rows => rows.at(-1)?.edges ?? 0);
      const buckets = Array.from({length: bucketOf(Math.max(...highest)) + 1}, (_, bucket) => nameOf(bucket));
      const series = Object.keys(SIDES).map((name, side) => ({name, data: buckets.map((_, bucket) =>
        sides[side].reduce((sum, {edges, vertices}) => bucketOf(edges) === bucket ? sum + vertices : sum, 0))}));
      chart = barChart(buckets, series, {x: 'edges of a vertex', y: 'vertices'});
      fill(body, chart.element,
        hint(`The most at one vertex: ${count(highest[0])} outgoing, ${count(highest[1])} incoming.`),
        h('details', h('summary', 'As a table'), table('Degrees', ['Edges', ...series.map(({name}) => '#' + name)],
          buckets.map((name, bucket) => [name, ...series.map(({data}) => count(data[bucket]))]))));
      await chart.ready;
    });
  }

  load();
  return {close, element: h('section.card', h('div.row', h('h2.apart', 'Degree distribution'), label), body)};
}
