// The controls that several pages use.
import {fill, h} from './dom.js';

export function button(text, onclick, attributes = {}) {
  return h('button', {type: 'button', onclick, ...attributes}, text);
}

export function field(label, control) {
  return h('label.field', h('span', label), control);
}

export function checkbox(label, attributes = {}) {
  const input = h('input', {type: 'checkbox', ...attributes});
  return {input, element: h('label.check', input, label)};
}

/** An option is a text, or a pair of a value and its text. */
export function select(options, attributes = {}) {
  const pairs = options.map(option => Array.isArray(option) ? option : [option, option]);
  return h('select', attributes, pairs.map(([value, text]) => h('option', {value}, text)));
}

/** A form that is never sent: submitting it calls the action. */
export function form(spec, action, ...children) {
  const onsubmit = event => {
    event.preventDefault();
    action();
  };
  return h(spec, {onsubmit}, children);
}

export function card(title, ...children) {
  return h('section.card', h('h2', title), children);
}

/** A heading that starts with # is that of a column of numbers. */
export function table(name, headings, rows) {
  const kind = column => headings[column].startsWith('#') ? '.number' : '';
  return h('div.scroll', {tabindex: 0, role: 'region', 'aria-label': name}, h('table',
    h('thead', h('tr', headings.map((text, column) => h('th' + kind(column), text.replace(/^#/, ''))))),
    h('tbody', rows.map(row => h('tr', row.map((cell, column) => h('td' + kind(column), cell)))))));
}

export function facts(pairs) {
  return h('dl.facts', pairs.map(([name, value]) => h('div', h('dt', name), h('dd', value))));
}

export function badge(state) {
  return h('span.badge', {'data-state': state}, state);
}

export function hint(...text) {
  return h('p.hint', text);
}

export function notice(kind, ...text) {
  return h('div.notice.' + kind, {role: kind === 'error' ? 'alert' : 'status'}, text);
}

export function problem(error) {
  return notice('error', h('strong', error.code ?? 'error'), h('pre', error.message));
}

/** A negative fraction is one that is not known. */
export function progress(stage, fraction = -1) {
  return h('label.progress', h('progress', fraction >= 0 ? {value: Number(fraction)} : {}), stage);
}

/** Runs the work, and shows its failure in the element. Work that was aborted has been replaced by other work. */
export async function attempt(element, work) {
  try {
    return await work();
  } catch (error) {
    if (error.name !== 'AbortError') fill(element, problem(error));
  }
}

/** Opens a modal dialog, which is removed when it closes. */
export function dialog(title, ...children) {
  const element = h('dialog', {'aria-label': title, onclose: () => element.remove()}, h('h2', title), children);
  document.body.append(element);
  element.showModal();
  return element;
}

/** Resolves to whether the user agreed. */
export function confirm(title, text, verb) {
  return new Promise(resolve => {
    const element = dialog(title, h('p', text), h('div.row.end',
      button('Keep it', () => element.close()),
      button(verb, () => element.close('yes'), {class: 'danger'})));
    element.addEventListener('close', () => resolve(element.returnValue === 'yes'));
  });
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
