// The vertices and edges that are drawn. It never holds more than a browser draws smoothly.
import {isVertex} from '../core/values.js';

export const MOST_VERTICES = 400;
export const MOST_EDGES = 1200;

export const vertexKey = id => `v${id}`;
export const keyOf = element => isVertex(element) ? vertexKey(element.id) : `e${element.id}`;

export class Subgraph {
  vertices = new Map();
  edges = new Map();

  /** Whether something was left out for lack of room. */
  overflowed = false;

  /** Adds or replaces an element. An end of an edge that is not known yet gets a stand-in, which has no version. */
  add(element) {
    const held = isVertex(element) ? this.vertices : this.edges;
    const ends = isVertex(element) ? [element.id] : [element.source, element.target];
    const missing = ends.filter(id => !this.vertex(id));
    if (this.vertices.size + missing.length > MOST_VERTICES
        || (!isVertex(element) && !held.has(keyOf(element)) && held.size >= MOST_EDGES)) {
      this.overflowed = true;
      return;
    }
    missing.forEach(id => this.vertices.set(vertexKey(id), {id, labels: [], properties: {}}));
    held.set(keyOf(element), element);
  }

  remove(element) {
    if (isVertex(element)) this.edgesAt(element).forEach(edge => this.edges.delete(keyOf(edge)));
    (isVertex(element) ? this.vertices : this.edges).delete(keyOf(element));
    this.overflowed = false;
  }

  clear() {
    this.vertices.clear();
    this.edges.clear();
    this.overflowed = false;
  }

  vertex(id) {
    return this.vertices.get(vertexKey(id));
  }

  /** The newest copy of an element. */
  latest(element) {
    return (isVertex(element) ? this.vertices : this.edges).get(keyOf(element)) ?? element;
  }

  edgesAt(vertex) {
    return [...this.edges.values()].filter(edge => [edge.source, edge.target].some(id => `${id}` === `${vertex.id}`));
  }

  /** How many of these elements are edges that it holds. */
  countEdgesOf(elements) {
    return elements.filter(element => this.edges.has(keyOf(element))).length;
  }

  standIns() {
    return [...this.vertices.values()].filter(vertex => vertex.version === undefined);
  }
}
