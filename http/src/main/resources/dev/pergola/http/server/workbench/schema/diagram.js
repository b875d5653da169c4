// The labels, and the edge labels between them.
import {fill, h} from '../core/dom.js';
import {clip, count} from '../core/format.js';
import {card, hint} from '../core/widgets.js';
import {Drawing} from '../graph/drawing.js';
import {colourOf} from '../graph/looks.js';

const MOST_LABELS = 100;
const ANY = '';

export function diagramCard(scope, {vertexLabels, statistics}) {
  const labels = Object.entries(vertexLabels).sort(([, a], [, b]) => b - a);
  const drawn = new Map(labels.slice(0, MOST_LABELS));
  const connections = closest(statistics.connections).filter(({source, target}) => [source, target].every(end => end === ANY || drawn.has(end)));
  const nameOf = label => label === ANY ? 'any vertex' : label;
  const describe = ({source, label, target, edges}) => h('div', `${nameOf(source)} – ${label} → ${nameOf(target)}: about ${count(Math.round(edges))}`);
  const detail = h('div.hint', {role: 'status'}, 'The links come from the statistics. Click a label for their numbers.');
  const drawing = new Drawing('Labels', ({key, about}) => {
    drawing.select(key);
    fill(detail, about.length === 0 ? 'The statistics have no edges at this label.' : about.map(describe));
  });
  const node = (label, caption) => ({key: 'v' + label, caption, colour: colourOf(scope, label),
    data: {key: 'v' + label, about: connections.filter(({source, target}) => [source, target].includes(label))}});
  const nodes = [...drawn].map(([label, number]) => node(label, `${clip(label, 16)} (${count(number)})`));
  if (connections.some(({source, target}) => [source, target].includes(ANY))) nodes.push(node(ANY, nameOf(ANY)));
  drawing.show(nodes, connections.map((connection, index) => ({key: 'e' + index, source: 'v' + connection.source,
    target: 'v' + connection.target, caption: connection.label, data: {key: 'e' + index, about: [connection]}})));
  return card('How labels connect', drawing.element, detail,
    labels.length > MOST_LABELS && hint(`These are the ${MOST_LABELS} largest of ${count(labels.length)} labels.`));
}

/** The statistics also count each edge label with an end left open. For each, this keeps the counts that name the most ends. */
function closest(connections) {
  const named = ({source, target}) => [source, target].filter(end => end !== ANY).length;
  const all = connections.map(connection => ({...connection, source: connection.source ?? ANY, target: connection.target ?? ANY}));
  return [...Map.groupBy(all, ({label}) => label).values()].flatMap(group => {
    const most = Math.max(...group.map(named));
    return group.filter(connection => named(connection) === most);
  });
}
