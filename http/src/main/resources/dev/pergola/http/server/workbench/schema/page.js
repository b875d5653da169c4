// Schema: a graph's labels and how they connect, its degrees, indexes and properties, and the database's tables.
import {fill, h} from '../core/dom.js';
import {count} from '../core/format.js';
import {latestOnly} from '../core/http.js';
import {attempt, badge, button, card, facts, hint, progress, table} from '../core/widgets.js';
import {dot} from '../graph/looks.js';
import {degreesCard} from './degrees.js';
import {diagramCard} from './diagram.js';

export function schemaPage(scope) {
  const nextSignal = latestOnly();
  const element = h('div.page');
  let degrees;

  function close() {
    degrees?.close();
    return nextSignal();
  }

  function load(before) {
    const signal = close();
    fill(element, progress('Loading'));
    attempt(element, async () => {
      await before?.();
      const overview = await scope.call('GET', '/overview', {signal});
      const graph = overview.graphs.find(({name}) => name === scope.graph);
      const tables = Object.entries(overview.tableRows).map(([name, rows]) => [name, count(rows)]);
      degrees = scope.graph === null ? undefined : degreesCard(scope);
      fill(element,
        graph ? summaryOf(graph) : hint(scope.graph === null ? 'This database has no graph yet.' : 'This graph is made of tables.'),
        h('div.columns',
          graph && diagramCard(scope, graph),
          degrees?.element,
          graph && listsOf(scope, graph),
          tables.length > 0 && list('Tables', ['Name', '#Rows'], tables)));
    });
  }

  function summaryOf({name, vertices, edges, vertexLabels, edgeLabels, indexes, statistics}) {
    const analyze = () => load(() => scope.call('POST', '/query', {body: {query: 'ANALYZE GRAPH', graph: name}}));
    return card(`Graph ${name}`, facts([
      ['Vertices', count(vertices)],
      ['Edges', count(edges)],
      ['Labels', count(Object.keys(vertexLabels).length + Object.keys(edgeLabels).length)],
      ['Indexes', count(indexes.length)],
      ['Statistics', h('div.row', badge(statistics.fresh ? 'fresh' : 'stale'), scope.mayWrite && button('Analyze', analyze))],
    ]));
  }

  return {element, show: () => load(), hide: close};
}

function list(title, headings, rows) {
  return card(title, rows.length === 0 ? hint('None.') : table(title, headings, rows));
}

function listsOf(scope, {vertexLabels, edgeLabels, indexes, statistics}) {
  const labelOf = (kind, label) => kind === 'vertex' ? h('span.tag', dot(scope, label), label) : h('span.tag', '→ ', label);
  const counts = (kind, labels) => Object.entries(labels).map(([label, number]) => [labelOf(kind, label), count(number)]);
  return [
    list('Labels', ['Label', '#Elements'], [...counts('vertex', vertexLabels), ...counts('edge', edgeLabels)]),
    list('Indexes', ['Name', 'On', 'Properties', 'State'], indexes.map(index =>
      [index.name, labelOf(index.kind, index.label), index.properties.join(', ') + (index.unique ? ' (unique)' : ''), badge(index.state)])),
    list('Properties, estimated', ['Label', 'Property', '#Elements', '#Values'], statistics.properties.map(property =>
      [labelOf(property.kind, property.label ?? ''), property.name, count(Math.round(property.present)), count(Math.round(property.distinct))])),
  ];
}
