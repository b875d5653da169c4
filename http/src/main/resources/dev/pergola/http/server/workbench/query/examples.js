// Queries to start from, written for the graph at hand.
import {h} from '../core/dom.js';
import {quoted} from '../core/scope.js';
import {button} from '../core/widgets.js';

export function examplesFor({names}, onChoose) {
  const spell = name => /^[A-Za-z_]\w*$/.test(name) ? name : quoted(name);
  const edge = names.edge_labels.at(-1);
  const examples = names.vertices === 0 ? [
    ['Make a first graph', "INSERT (a:Person {name: 'Ann'})-[e:KNOWS]->(b:Person {name: 'Bo'})\nRETURN a, e, b"],
  ] : [
    ['Count by label', 'SHOW LABELS'],
    edge && ['Draw some edges', `MATCH (a)-[e:${spell(edge)}]->(b)\nRETURN a, e, b LIMIT 50`],
    edge && ['The best connected vertices', 'MATCH (v)-[]-()\nRETURN v, count(*) AS edges\nORDER BY edges DESC LIMIT 10'],
    edge && ['PageRank', 'CALL pagerank() YIELD vertex, value\nRETURN vertex, value\nORDER BY value DESC LIMIT 10'],
  ];
  return h('div.examples', examples.filter(Boolean).map(([title, text]) =>
    button([h('strong', title), h('code', text)], () => onChoose(text))));
}
