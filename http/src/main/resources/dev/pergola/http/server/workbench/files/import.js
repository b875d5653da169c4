// An import: a dry run on each change shows the types and the errors, and nothing is written until the user says so.
import {fill, h} from '../core/dom.js';
import {follow, latestOnly} from '../core/http.js';
import {attempt, button, card, download, notice, progress} from '../core/widgets.js';
import {chosenFiles} from './chosen-files.js';
import {importOptions} from './options.js';
import {amountOf, detailsOf, typesOf} from './summary.js';

/** A dry run sends the files whole, so for larger ones it waits to be asked for. */
const MOST_BYTES_PREVIEWED_UNASKED = 32 << 20;
const TYPING_PAUSE_MILLIS = 300;

export function importCard(scope) {
  const nextSignal = latestOnly();
  const declared = new Map();
  const types = h('div.stack');
  const message = h('div.stack');
  const files = chosenFiles({onLabel: changed, onChange() {
    declared.clear();
    fill(types);
    changed();
  }});
  const options = importOptions(scope, changed);
  const actions = h('div.row', {hidden: true}, button('Import', load, {class: 'primary'}), button('Preview', preview));
  const controls = h('fieldset.stack', files.element, options.element, actions, message, types);
  let timer;

  function changed() {
    clearTimeout(timer);
    nextSignal();
    fill(message);
    actions.hidden = files.isEmpty();
    if (!files.isEmpty() && files.size() <= MOST_BYTES_PREVIEWED_UNASKED) timer = setTimeout(preview, TYPING_PAUSE_MILLIS);
  }

  function declare(column, type) {
    if (type === '') declared.delete(column);
    else declared.set(column, type);
    changed();
  }

  /** Resolves to the summary, and a button for the rejected rows if there are any. */
  async function send(dryRun) {
    clearTimeout(timer);
    const rejected = [];
    const parameters = {...options.parameters(), 'dry-run': dryRun,
      ...Object.fromEntries([...declared].map(([column, type]) => ['column.' + column, type]))};
    fill(message, progress('Sending the files'));
    const summary = await follow(scope.url + '/import', {parameters, body: files.asForm(), signal: nextSignal()}, line => {
      if (line.rejects) rejected.push(Uint8Array.from(atob(line.rejects), character => character.charCodeAt(0)));
      else if (line.stage) fill(message, progress(line.stage, line.fraction));
    });
    const save = () => download('rejects.csv', new Blob(rejected));
    return [summary, rejected.length > 0 && h('div.row', button('Download the rejected rows', save))];
  }

  function preview() {
    attempt(message, async () => {
      const [summary, rejects] = await send(true);
      fill(types, typesOf(summary, declared, declare));
      fill(message, notice('info', `Would import ${amountOf(summary)}. Nothing is written yet.`), detailsOf(summary), rejects);
    });
  }

  async function load() {
    controls.disabled = true;
    await attempt(message, async () => {
      const [summary, rejects] = await send(false);
      if (summary.outcome === 'repeated') {
        return fill(message, notice('warning', 'These files were imported before, so nothing was written. The options can repeat it.'));
      }
      fill(message, notice('success', `Imported ${amountOf(summary)}.`), detailsOf(summary), rejects);
      files.clear();
      fill(types);
      actions.hidden = true;
    });
    controls.disabled = false;
    scope.changed();
  }

  return card('Import', controls);
}
