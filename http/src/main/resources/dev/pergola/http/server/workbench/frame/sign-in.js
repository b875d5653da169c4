// The two ways to get a token: typing it, and a link that works once.
import {fill, h} from '../core/dom.js';
import {json, Problem, token} from '../core/http.js';
import {Scope} from '../core/scope.js';
import {attempt, field, form, hint, problem} from '../core/widgets.js';

/**
 * "#ticket=SECRET" holds a stored admin token. It is traded for a new one and revoked, so that the link is worthless
 * wherever it was kept. A browser sends no server the part of an address after #.
 */
export async function redeemTicket() {
  const ticket = /^#ticket=(.+)$/.exec(location.hash)?.[1];
  if (ticket === undefined) return;
  history.replaceState(null, '', '#explore');
  const headers = {Authorization: `Bearer ${ticket}`};
  try {
    const [database] = (await json('GET', 'v1/db', {headers})).databases;
    if (!database.token) throw new Problem('invalid_argument', 'A link takes a token from "pergola token create".');
    const scope = new Scope(database, null);
    const made = await scope.call('POST', '/tokens', {headers, body: {role: database.role, name: 'workbench'}});
    await scope.call('DELETE', '/tokens/' + database.token.id, {headers});
    token.set(made.secret);
  } catch (error) {
    if (error.code !== 'unauthorized') throw error;
    if (token.get() === null) throw new Problem(error.code, 'This link has been used. Sign in with a token.');
  }
}

export function askForToken(enter, failure) {
  const input = h('input', {type: 'password', required: true, autocomplete: 'off', pattern: '\\s*[!-~]+\\s*'});
  const message = h('div', failure && problem(failure));
  const submit = () => {
    token.set(input.value.trim());
    attempt(message, enter);
  };
  fill(document.body, h('main.sign-in', form('form.card', submit,
    h('h1.brand', h('img', {src: 'workbench/style/logo.svg', alt: ''}), 'Pergola'),
    field('Token', input),
    message,
    h('button.primary', 'Sign in'),
    hint('The admin token is PERGOLA_TOKEN, or else in the file admin-token of the first database folder. '
      + 'It is kept until this tab closes.'))));
  input.focus();
}
