// Edits or deletes one element. Each write names the version that the user saw, so it overwrites nothing unseen.
import {fill, h} from '../core/dom.js';
import {contentOf, isVertex} from '../core/values.js';
import {attempt, button, confirm, dialog, form, hint} from '../core/widgets.js';
import {changesBetween, isEmpty, withChanges} from './changes.js';
import {conflictOf} from './conflict.js';
import {propertyRows} from './property-rows.js';

/** Returns the dialog. onSaved gets each newer version that comes to light, whoever made it. */
export function edit(scope, element, {onSaved, onDeleted}) {
  const noun = isVertex(element) ? 'vertex' : 'edge';
  const path = `/${isVertex(element) ? 'vertices' : 'edges'}/${element.id}`;
  const body = h('div');
  const frame = dialog(`Edit ${noun} #${element.id}`, body);

  function showForm(opened, draft) {
    const labels = isVertex(opened) ? labelEditor(draft.labels) : undefined;
    const rows = propertyRows(draft.properties);
    const message = h('div');
    let writing = false;
    const write = async work => {
      if (writing) return;
      writing = true;
      await attempt(message, async () => {
        const mine = {...opened, labels: labels?.read(), properties: rows.read()};
        try {
          await work(mine);
          frame.close();
          scope.changed();
        } catch (error) {
          if (error.code !== 'version_conflict') throw error;
          showConflict(opened, contentOf(await scope.callGraph('GET', path)), mine);
        }
      });
      writing = false;
    };
    const save = async mine => {
      const changes = changesBetween(opened, mine);
      if (isEmpty(changes)) return;
      const reply = await scope.callGraph('PATCH', path, {body: {...changes, version: opened.version}});
      onSaved(contentOf(reply.element));
    };
    const remove = async () => {
      await scope.callGraph('DELETE', path, {parameters: {version: opened.version, detach: labels && true}});
      onDeleted();
    };
    const askToRemove = async () => {
      const text = labels ? 'All of its edges are deleted too, also those that are not drawn.' : 'Its vertices stay.';
      if (await confirm(`Delete this ${noun}?`, text + ' This cannot be undone.', `Delete the ${noun}`)) write(remove);
    };
    fill(body, form('form.stack', () => write(save),
      hint(`Version ${opened.version}`), labels?.element, rows.element, message,
      h('div.row.end.pinned',
        button('Delete', askToRemove, {class: 'danger apart'}),
        button('Cancel', () => frame.close()),
        h('button.primary', 'Save'))));
    body.querySelector('textarea, input, button').focus();
  }

  function showConflict(opened, stored, mine) {
    onSaved(stored);
    const again = () => showForm(stored, withChanges(stored, changesBetween(opened, mine)));
    const review = button(`Review my changes on version ${stored.version}`, again, {class: 'primary'});
    fill(body, h('div.stack', conflictOf(opened, stored, mine),
      h('div.row.end', button('Discard my changes', () => frame.close()), review)));
    review.focus();
  }

  showForm(element, element);
  return frame;
}

function labelEditor(initial) {
  const labels = new Set(initial);
  const tags = h('span.chips');
  const input = h('input', {'aria-label': 'New label', placeholder: 'new label'});
  const read = () => [...new Set([...labels, input.value.trim()])].filter(label => label !== '');
  const render = () => fill(tags, [...labels].map(label => button(label + ' ×', () => {
    labels.delete(label);
    render();
    input.focus();
  }, {class: 'chip', 'aria-label': `Remove the label ${label}`})));
  const add = () => {
    read().forEach(label => labels.add(label));
    input.value = '';
    render();
  };
  render();
  return {read, element: h('div.row', tags, input, button('Add the label', add))};
}
