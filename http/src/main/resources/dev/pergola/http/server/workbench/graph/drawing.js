// Nodes and links in SVG, so that each node can take the focus. Zooming moves them apart; text keeps its size.
import {fill, h, styled, svg} from '../core/dom.js';
import {clip} from '../core/format.js';
import {button} from '../core/widgets.js';
import {Camera, watchGestures} from './camera.js';
import {assignLanes, at, freeSpace, linkShape, loopShape, nearestTowards} from './geometry.js';
import {layOut} from './layout.js';

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const ZOOM_KEYS = {'+': 1.3, '=': 1.3, '-': 1 / 1.3};
const LONGEST_CAPTION = 28;
const CHARACTER_WIDTH = 6.6;
const MOST_CAPTIONED_LINKS = 24;
const MOST_BOLD_LINKS = 200;
const TOOLS_HEIGHT = 30;
const GLIDE_MILLIS = 280;

export class Drawing {
  #nodes = new Map();
  #links = new Map();
  #itemOf = new WeakMap();
  #camera = new Camera();
  #linkLayer = svg('g');
  #nodeLayer = svg('g');
  #surface;
  #onPick;
  #selected;
  #arranged = true;
  #frame;

  /** onPick gets the data of the node or link that was clicked. */
  constructor(name, onPick) {
    this.#onPick = onPick;
    this.#surface = svg('svg', {role: 'group', 'aria-label': `${name}. Arrow keys move, Enter picks, + and - zoom.`,
      onkeydown: event => this.#onKey(event)}, this.#linkLayer, this.#nodeLayer);
    const tool = (text, label, action) => button(text, action, {'aria-label': label, title: label});
    this.element = h('div.drawing', this.#surface, h('div.zoom',
      tool('+', 'Zoom in', () => this.#zoom(1.3)),
      tool('−', 'Zoom out', () => this.#zoom(1 / 1.3)),
      tool('Fit', 'Fit to the frame', () => this.#fit(true))));
    watchGestures(this.#surface, {
      click: target => this.#pick(target),
      drag: (target, dx, dy) => this.#drag(this.#itemAt(target), dx, dy),
      zoom: (factor, point) => this.#zoom(factor, point),
    });
    new ResizeObserver(() => this.#fit(false)).observe(this.element);
  }

  /** Nodes are {key, caption, colour, data}, links {key, source, target, caption, data}. Known nodes keep their places. */
  show(nodes, links) {
    const known = nodes.every(({key}) => this.#nodes.has(key)) && links.every(({key}) => this.#links.has(key));
    this.#nodes = this.#merge(this.#nodes, nodes, this.#nodeLayer, () => {
      const [shape, text, title] = [svg('circle'), svg('text'), svg('title')];
      return {shape, text, title, element: svg('g.node', {role: 'button', tabindex: -1}, shape, text, title)};
    });
    this.#links = this.#merge(this.#links, links, this.#linkLayer, () => {
      const [shape, hitArea, text, title] = [svg('path'), svg('path.target'), svg('text'), svg('title')];
      return {shape, hitArea, text, title, element: svg('g.link', shape, hitArea, text, title)};
    });
    this.#nodes.forEach(node => styled(node.element, {'--colour': node.colour}).ariaLabel = node.caption);
    this.#links.forEach(link => Object.assign(link, {from: this.#nodes.get(link.source), to: this.#nodes.get(link.target)}));
    this.element.classList.toggle('dense', links.length > MOST_BOLD_LINKS);
    assignLanes([...this.#links.values()]);
    if (!this.#nodeLayer.querySelector('[tabindex="0"]')) this.#nodeLayer.firstChild?.setAttribute('tabindex', 0);
    if (known) return this.#paint();
    this.#arranged = false;
    this.#fit(true);
  }

  /** Marks the node or link with this key, or none. */
  select(key) {
    this.#selected = key;
    this.#paint();
  }

  #merge(known, wanted, layer, create) {
    const items = new Map(wanted.map(item => [item.key, Object.assign(known.get(item.key) ?? create(), item)]));
    known.forEach((item, key) => items.has(key) || item.element.remove());
    for (const item of items.values()) {
      item.shown = clip(item.caption, LONGEST_CAPTION);
      fill(item.text, item.shown);
      fill(item.title, item.caption);
      this.#itemOf.set(item.element, item);
      if (!item.element.parentNode) layer.append(item.element);
    }
    return items;
  }

  /** A hidden drawing has no size, and is arranged when it gets one. */
  #fit(glide) {
    const {clientWidth: width, clientHeight: height} = this.element;
    const nodes = [...this.#nodes.values()];
    if (width === 0 || nodes.length === 0) return;
    if (!this.#arranged) layOut(nodes, [...this.#links.values()], width / height);
    this.#arranged = true;
    this.#camera.fit(nodes, width, height - TOOLS_HEIGHT);
    this.#move(glide && !matchMedia('(prefers-reduced-motion: reduce)').matches);
  }

  /** Brings each node's point on the screen to where the camera has it. New nodes grow out of the selected one. */
  #move(glide) {
    cancelAnimationFrame(this.#frame);
    const origin = this.#nodes.get(this.#selected)?.point;
    const trips = [...this.#nodes.values()].map(node => {
      const to = this.#camera.toScreen(node);
      return {node, to, from: node.point ?? origin ?? to};
    });
    const start = performance.now();
    const step = () => {
      const left = glide ? Math.max(0, 1 - (performance.now() - start) / GLIDE_MILLIS) ** 3 : 0;
      trips.forEach(({node, from, to}) => node.point = {x: to.x + (from.x - to.x) * left, y: to.y + (from.y - to.y) * left});
      this.#paint();
      if (left > 0) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  #paint() {
    if (!this.#arranged) return;
    const radius = Math.min(14, 3 + 11 * this.#camera.scale);
    const grant = freeSpace();
    const rank = node => node.key === this.#selected ? Infinity : node.degree;
    const nodes = [...this.#nodes.values()].sort((a, b) => rank(b) - rank(a));
    nodes.forEach(({point}) => grant({...point, width: radius * 1.6, height: radius * 1.6}));
    for (const {key, element, shape, text, shown, point} of nodes) {
      element.setAttribute('transform', `translate(${at(point)})`);
      element.classList.toggle('selected', key === this.#selected);
      shape.setAttribute('r', radius);
      const box = {x: point.x, width: shown.length * CHARACTER_WIDTH + 6, height: 12};
      const dy = [radius + 10, -radius - 9].find(offset => grant({...box, y: point.y + offset}));
      text.setAttribute('y', dy ?? radius + 10);
      element.classList.toggle('crowded', dy === undefined);
    }
    const links = [...this.#links.values()];
    const isNear = link => [link.key, link.source, link.target].includes(this.#selected);
    const telling = new Set([links, links.filter(isNear)].find(some => some.length <= MOST_CAPTIONED_LINKS));
    for (const link of links) {
      const {path, middle, slope, length} = link.from === link.to
        ? loopShape(link.from.point, link.from.neighbours.map(({point}) => point), link.lane, radius)
        : linkShape(link.from.point, link.to.point, link.lane, radius);
      const width = link.shown.length * CHARACTER_WIDTH;
      const captioned = telling.has(link) && length > width + 2 * radius + 12
        && grant({...middle, width: Math.max(10, width * Math.cos(slope * Math.PI / 180)), height: 10});
      link.shape.setAttribute('d', path);
      link.hitArea.setAttribute('d', path);
      link.text.setAttribute('transform', `translate(${at(middle)}) rotate(${slope.toFixed(0)})`);
      link.element.classList.toggle('near', isNear(link));
      link.element.classList.toggle('selected', link.key === this.#selected);
      link.element.classList.toggle('crowded', !captioned);
    }
  }

  #itemAt(target) {
    return this.#itemOf.get(target.closest('.node, .link'));
  }

  #pick(target) {
    const item = this.#itemAt(target);
    if (item !== undefined) this.#onPick(item.data);
  }

  #drag(item, dx, dy) {
    if (item?.point === undefined) this.#camera.pan(dx, dy);
    else Object.assign(item, {x: item.x + dx / this.#camera.scale, y: item.y + dy / this.#camera.scale, pinned: true});
    this.#move(false);
  }

  #zoom(factor, around = {x: this.element.clientWidth / 2, y: this.element.clientHeight / 2}) {
    this.#camera.zoom(factor, around);
    this.#move(false);
  }

  #onKey(event) {
    const node = this.#itemAt(event.target);
    if (node === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.#focus(nearestTowards(node, ARROWS[event.key], [...this.#nodes.values()]));
    else if (event.key in ZOOM_KEYS) this.#zoom(ZOOM_KEYS[event.key], node.point);
    else if (event.key === 'Enter' || event.key === ' ') this.#pick(event.target);
    else return;
    event.preventDefault();
  }

  #focus(node) {
    this.#nodes.forEach(other => other.element.setAttribute('tabindex', other === node ? 0 : -1));
    const outside = (place, side) => Math.min(side - 40, Math.max(40, place)) - place;
    this.#drag(undefined, outside(node.point.x, this.element.clientWidth), outside(node.point.y, this.element.clientHeight));
    node.element.focus({preventScroll: true});
  }
}
