// One element's labels and properties, and its neighbours in the drawing.
import {h} from '../core/dom.js';
import {isVertex, keyToName} from '../core/values.js';
import {hint} from '../core/widgets.js';
import {chip, textCell} from './cells.js';
import {captionOf, dot} from './looks.js';

const MOST_LISTED_EDGES = 100;

/** `actions` and `more` are the page's own additions. */
export function inspect(scope, element, subgraph, {onPick, actions, more}) {
  const properties = Object.entries(element.properties);
  const chipOf = id => subgraph.vertex(id) ? chip(scope, subgraph.vertex(id), onPick) : `#${id}`;
  const edges = isVertex(element) ? subgraph.edgesAt(element) : [];
  return [
    h('h2', captionOf(scope, element)),
    h('div.chips', isVertex(element)
      ? element.labels.map(label => h('span.tag', dot(scope, label), label))
      : [chipOf(element.source), '→', chipOf(element.target)]),
    hint(`${isVertex(element) ? 'Vertex' : 'Edge'} #${element.id}`, element.version && `, version ${element.version}`),
    h('div.row', actions),
    more,
    h('h3', 'Properties'),
    properties.length === 0 ? hint('None.') : h('dl.properties',
      properties.map(([key, value]) => [h('dt', keyToName(key)), h('dd', textCell(value))])),
    edges.length > 0 && h('details', h('summary', `Edges in the drawing (${edges.length})`),
      edges.slice(0, MOST_LISTED_EDGES).map(edge => {
        const leaves = `${edge.source}` === `${element.id}`;
        return h('div.chips', chip(scope, edge, onPick), leaves ? '→' : '←', chipOf(leaves ? edge.target : edge.source));
      }),
      edges.length > MOST_LISTED_EDGES && hint(`These are the first ${MOST_LISTED_EDGES}.`)),
  ];
}
