// The header, and which page is shown. A page is made from a Scope, and is {element, show(parameters), hide(), close()}.
import {fill, h} from '../core/dom.js';
import {token} from '../core/http.js';
import {recall, remember} from '../core/saved.js';
import {Scope} from '../core/scope.js';
import {toggleTheme} from '../core/theme.js';
import {attempt, button, select} from '../core/widgets.js';
import {explorePage} from '../explore/page.js';
import {filesPage} from '../files/page.js';
import {jobsPage} from '../operations/jobs.js';
import {maintenancePage} from '../operations/page.js';
import {queryPage} from '../query/page.js';
import {schemaPage} from '../schema/page.js';

const PAGES = new Map([
  ['query', {title: 'Query', create: queryPage}],
  ['explore', {title: 'Explore', create: explorePage}],
  ['schema', {title: 'Schema', create: schemaPage}],
  ['files', {title: 'Files', create: filesPage}],
  ['jobs', {title: 'Jobs', create: jobsPage}],
  ['maintenance', {title: 'Maintenance', create: maintenancePage}],
]);

export async function showFrame(databases) {
  const links = new Map([...PAGES].map(([name, {title}]) => [name, h('a', {href: '#' + name}, title)]));
  const pickers = h('div.pickers');
  const alerts = h('div.alerts');
  const main = h('main', {tabindex: -1});
  const open = new Map();
  let scope;
  let current;

  /** Lists the graphs again, and settles on the wanted one if it exists. */
  async function survey(chosen, wanted) {
    const listed = await new Scope(databases.find(({name}) => name === chosen.database), null).read('SHOW GRAPHS');
    const graphs = listed.map(({name}) => name);
    chosen.graph = [wanted, 'main', ...graphs].find(name => graphs.includes(name)) ?? null;
    fill(alerts);
    fill(pickers,
      picker('Database', databases.map(({name}) => name), chosen.database, name => choose(name)),
      graphs.length > 0 && picker('Graph', graphs, chosen.graph, name => choose(chosen.database, name)));
    await chosen.describe();
  }

  async function choose(name, graph) {
    const database = databases.find(known => known.name === name) ?? databases[0];
    const chosen = scope = new Scope(database, null);
    await attempt(alerts, () => survey(chosen, graph ?? recall('graph ' + database.name)));
    if (chosen !== scope) return;
    remember('database', database.name);
    remember('graph ' + database.name, scope.graph);
    closeAllBut(undefined);
    route();
  }

  async function refresh() {
    const before = scope.graph;
    await attempt(alerts, () => survey(scope, before));
    if (scope.graph !== before) closeAllBut(current);
  }

  function closeAllBut(kept) {
    for (const [name, page] of [...open].filter(([, other]) => other !== kept)) {
      page.hide?.();
      page.close?.();
      page.element.remove();
      open.delete(name);
    }
  }

  function route() {
    const [wanted, query] = location.hash.slice(1).split('?');
    const name = PAGES.has(wanted) ? wanted : 'query';
    current?.hide?.();
    if (!open.has(name)) {
      open.set(name, PAGES.get(name).create(scope));
      main.append(open.get(name).element);
    }
    current = open.get(name);
    open.forEach(page => page.element.hidden = page !== current);
    links.forEach((link, other) => link.ariaCurrent = other === name ? 'page' : null);
    document.title = `${PAGES.get(name).title} · ${scope.database} · Pergola`;
    history.replaceState(null, '', '#' + name);
    main.scrollTo(0, 0);
    current.show?.(new URLSearchParams(query));
  }

  fill(document.body,
    button('Skip to the page', () => main.focus(), {class: 'skip'}),
    h('header',
      h('h1.brand', h('img', {src: 'workbench/style/logo.svg', alt: ''}), h('span', 'Pergola')),
      h('nav', {'aria-label': 'Pages'}, [...links.values()]),
      pickers,
      button('◐', toggleTheme, {class: 'quiet', 'aria-label': 'Light or dark', title: 'Light or dark'}),
      button('Sign out', signOut, {class: 'quiet', title: `Signed in with the ${databases[0].role} role`})),
    alerts,
    main);
  await choose(recall('database'));
  addEventListener('hashchange', () => location.hash.startsWith('#ticket=') ? location.reload() : route());
  addEventListener('pergola-changed', refresh);
  addEventListener('pergola-unauthorized', signOut);
}

function picker(label, names, value, choose) {
  return h('label', h('span', label),
    select(names, {value, 'aria-label': label, 'data-key': label, onchange: event => choose(event.target.value)}));
}

function signOut() {
  token.forget();
  location.reload();
}
