// Explore: a drawing that starts as a sample or from a search, and grows where the user clicks.
import {fill, h} from '../core/dom.js';
import {size} from '../core/format.js';
import {latestOnly} from '../core/http.js';
import {elementsIn, isVertex} from '../core/values.js';
import {attempt, button, hint, notice, progress} from '../core/widgets.js';
import {keyOf} from '../graph/subgraph.js';
import {GraphView} from '../graph/view.js';
import {firstShares, groupList, groupsOf, nextPage} from './neighbours.js';
import {searchBox} from './search-box.js';
import {vertexWithId} from './search.js';

const SAMPLE_VERTICES = 80;

export function explorePage(scope) {
  if (scope.graph === null) {
    return {element: h('div.page', hint('This database has no graph yet. ', h('a', {href: '#files'}, 'Import files'), ' to make one.'))};
  }
  const nextSignal = latestOnly();
  const message = h('div.message');
  /** For each vertex that was clicked, {groups} once they are known. */
  const expansions = new Map();
  /** Whether the drawing is a sample that the user has not touched. A search replaces that, and adds to any other. */
  let untouched = true;

  const view = new GraphView(scope, {
    editable: true,
    idle: [h('h2', 'Explore'), hint('Click a vertex to inspect it and to draw its neighbours. Drag to move, scroll to zoom.')],
    onPick: element => isVertex(element) && expand(element),
    more: element => isVertex(element) && [h('h3', 'Edges'), edgesOf(element)],
    actions: element => [
      isVertex(element) && button('Start from here', () => startFrom(element), {'data-key': 'start'}),
      button('Hide', () => hide(element)),
    ],
  });
  const search = searchBox(scope, vertex => untouched ? startFrom(vertex) : reveal(vertex));
  view.element.addEventListener('pointerdown', search.close);

  function edgesOf(vertex) {
    const groups = expansions.get(keyOf(vertex))?.groups;
    if (groups !== undefined) return groupList(groups, group => attempt(message, () => fetchPages(vertex, [[group]])));
    return expansions.has(keyOf(vertex)) ? progress('Counting') : button('Expand', () => view.pick(vertex));
  }

  async function expand(vertex) {
    untouched = false;
    if (expansions.has(keyOf(vertex))) return;
    const expansion = {};
    expansions.set(keyOf(vertex), expansion);
    await attempt(message, async () => {
      expansion.groups = await groupsOf(scope, vertex);
      if (expansions.get(keyOf(vertex)) === expansion) await fetchPages(vertex, firstShares(expansion.groups));
    });
    if (expansion.groups === undefined) expansions.delete(keyOf(vertex));
    view.reinspect();
  }

  async function fetchPages(vertex, shares) {
    const expansion = expansions.get(keyOf(vertex));
    const before = shares.map(([group]) => group.fetched);
    const pages = await Promise.all(shares.map(([group, share]) => nextPage(scope, vertex, group, share)));
    if (expansions.get(keyOf(vertex)) !== expansion) return;
    pages.flat().forEach(element => view.subgraph.add(element));
    shares.forEach(([group], index) => group.fetched = before[index] + view.subgraph.countEdgesOf(pages[index]));
    view.redraw();
  }

  function hide(element) {
    expansions.clear();
    view.remove(element);
  }

  function clear() {
    expansions.clear();
    view.clear();
    fill(message);
    untouched = true;
    return nextSignal();
  }

  function reveal(vertex) {
    view.add([vertex]);
    view.pick(vertex);
  }

  function startFrom(vertex) {
    clear();
    reveal(vertex);
  }

  function showSample() {
    const signal = clear();
    fill(message, progress('Taking a sample'));
    attempt(message, async () => {
      const sample = await scope.callGraph('GET', '/sample', {signal, parameters: {vertices: SAMPLE_VERTICES}});
      view.add(elementsIn([sample.vertices, sample.edges]));
      fill(message, hint(sample.sampled ? `This is a sample of a graph with ${size(sample.totalVertices, sample.totalEdges)}.` : 'This is the whole graph.'));
    });
  }

  function showVertex(id) {
    const signal = clear();
    attempt(message, async () => {
      const vertex = await vertexWithId(scope, id, signal);
      if (vertex === undefined) fill(message, notice('warning', `There is no vertex #${id}.`));
      else reveal(vertex);
    });
  }

  return {
    element: h('div.page.fills.explore',
      h('div.row', search.element, button('Sample', showSample), button('Clear', clear), message),
      view.element),
    show(parameters) {
      search.refreshLabels();
      if (parameters.has('vertex')) showVertex(parameters.get('vertex'));
      else if (untouched) showSample();
    },
    hide: search.close,
    close: nextSignal,
  };
}
