// The database and graph that a page works on.
import {json, lines} from './http.js';
import {contentOf} from './values.js';

export const EXACT = {'Pergola-Values': 'exact'};
export const READ_ONLY = {'Pergola-Read-Only': 'true'};

const NO_NAMES = {vertices: 0, edges: 0, vertex_labels: [], edge_labels: [], properties: []};

/** A name as a statement spells it, whatever it holds. */
export function quoted(name) {
  return '`' + name.replaceAll('`', '``') + '`';
}

export class Scope {
  /** What DESCRIBE GRAPH last said. */
  names = NO_NAMES;

  /** The graph is null while the database has none. */
  constructor(database, graph) {
    this.database = database.name;
    this.role = database.role;
    this.graph = graph;
    this.url = `v1/db/${encodeURIComponent(database.name)}`;
  }

  get mayWrite() { return this.role !== 'read'; }
  get isAdmin() { return this.role === 'admin'; }

  /** Calls a route below the database. */
  call(method, path, options) {
    return json(method, this.url + path, options);
  }

  /** Calls a route below the graph, with exact values. The name goes in a parameter, since it may be "..". */
  callGraph(method, path, options = {}) {
    const parameters = {...options.parameters, graph: this.graph};
    return this.call(method, '/graphs/-' + path, {...options, parameters, headers: EXACT});
  }

  /** Yields the lines of a query's reply. */
  stream(query, params, {headers, signal, budget} = {}) {
    const body = {query, params, budget, graph: this.graph ?? undefined};
    return lines(this.url + '/query', {body, signal, headers: {...EXACT, ...headers}});
  }

  /** Resolves to all rows of a statement that only reads, as objects. Elements lose their tags. */
  async read(query, params = {}, options = {}) {
    const rows = [];
    let columns;
    for await (const line of this.stream(query, params, {...options, headers: READ_ONLY})) {
      if (Array.isArray(line)) rows.push(Object.fromEntries(line.map((value, at) => [columns[at], contentOf(value)])));
      else columns ??= line.columns;
    }
    return rows;
  }

  async describe() {
    this.names = this.graph === null ? NO_NAMES : (await this.read('DESCRIBE GRAPH'))[0];
  }

  /** Tells the frame that graphs or names may have come or gone. */
  changed() {
    dispatchEvent(new Event('pergola-changed'));
  }
}
