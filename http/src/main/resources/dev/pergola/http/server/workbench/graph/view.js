// A subgraph with its drawing, legend and inspector.
import {fill, h} from '../core/dom.js';
import {count, size} from '../core/format.js';
import {button, hint, notice} from '../core/widgets.js';
import {edit} from '../edit/dialog.js';
import {Drawing} from './drawing.js';
import {inspect} from './inspector.js';
import {legendOf} from './legend.js';
import {captionOf, colourOf, mainLabel} from './looks.js';
import {keyOf, MOST_EDGES, MOST_VERTICES, Subgraph, vertexKey} from './subgraph.js';

export class GraphView {
  subgraph = new Subgraph();
  selected;
  #scope;
  #page;
  #drawing;
  #legend = h('div.legend');
  #status = h('div.status', {role: 'status'});
  #inspector = h('aside.inspector', {'aria-label': 'Inspector', tabindex: -1});

  /** The page gives `editable`, the `idle` inspector, `onPick(element)`, and `actions` and `more` for an element. */
  constructor(scope, page) {
    this.#scope = scope;
    this.#page = page;
    this.#drawing = new Drawing('Graph', element => this.pick(element));
    this.#drawing.element.append(this.#status);
    this.element = h('div.graph-view', h('div.stage', this.#legend, this.#drawing.element), this.#inspector);
    this.redraw();
  }

  add(elements) {
    for (const element of elements) this.subgraph.add(element);
    this.redraw();
  }

  remove(element) {
    this.subgraph.remove(element);
    this.selected = undefined;
    this.redraw();
  }

  clear() {
    this.subgraph.clear();
    this.selected = undefined;
    this.redraw();
  }

  pick(element) {
    this.selected = element;
    this.#page.onPick?.(element);
    this.reinspect();
  }

  redraw() {
    const scope = this.#scope;
    const [vertices, edges] = [[...this.subgraph.vertices.values()], [...this.subgraph.edges.values()]];
    const item = data => ({key: keyOf(data), caption: captionOf(scope, data), data});
    this.#drawing.show(
      vertices.map(vertex => ({...item(vertex), colour: colourOf(scope, mainLabel(vertex))})),
      edges.map(edge => ({...item(edge), source: vertexKey(edge.source), target: vertexKey(edge.target)})));
    fill(this.#legend, legendOf(scope, vertices, () => this.redraw()));
    fill(this.#status, this.subgraph.overflowed
      ? notice('warning', `Not all is drawn: there is room for ${count(MOST_VERTICES)} vertices and ${count(MOST_EDGES)} edges.`)
      : vertices.length > 0 && hint(size(vertices.length, edges.length)));
    this.reinspect();
  }

  reinspect() {
    const hadFocus = this.#inspector.contains(document.activeElement);
    const element = this.selected && this.subgraph.latest(this.selected);
    this.#drawing.select(element && keyOf(element));
    fill(this.#inspector, element === undefined ? this.#page.idle : inspect(this.#scope, element, this.subgraph, {
      onPick: other => this.pick(other),
      more: this.#page.more?.(element),
      actions: [this.#editButton(element), this.#page.actions?.(element)],
    }));
    if (hadFocus && !this.#inspector.contains(document.activeElement)) this.#inspector.focus({preventScroll: true});
  }

  #editButton(element) {
    const onSaved = saved => {
      this.selected = saved;
      this.add([saved]);
    };
    const open = () => edit(this.#scope, element, {onSaved, onDeleted: () => this.remove(element)})
      .addEventListener('close', () => this.#inspector.focus({preventScroll: true}));
    return this.#page.editable && this.#scope.mayWrite && element.version !== undefined
      && button('Edit', open, {'data-key': 'edit'});
  }
}
