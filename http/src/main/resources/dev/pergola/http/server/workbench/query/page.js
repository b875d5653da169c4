// Query: the editor and its commands above, the last result below.
import {fill, h} from '../core/dom.js';
import {Problem} from '../core/http.js';
import {recall, remember} from '../core/saved.js';
import {READ_ONLY} from '../core/scope.js';
import {kindOf, parse} from '../core/values.js';
import {button, field, hint, problem, progress} from '../core/widgets.js';
import {createEditor} from './editor.js';
import {examplesFor} from './examples.js';
import {historyOf} from './history.js';
import {resultsOf} from './results.js';
import {startRun} from './run.js';
import {explained, offsetIn} from './statements.js';

export function queryPage(scope) {
  const history = historyOf(scope);
  const draft = 'draft ' + scope.database;
  const editor = createEditor(scope, recall(draft, ''), {
    onChange: text => remember(draft, text),
    keys: {
      'Ctrl-Enter': () => run(false),
      'Ctrl-Shift-Enter': () => run(true),
      'Ctrl-Up': () => load(history.step(typed(), 1)),
      'Ctrl-Down': () => load(history.step(typed(), -1)),
    },
  });
  const parameters = h('textarea.code', {rows: 2, placeholder: '{"name": "Ann"}', spellcheck: 'false'});
  const parametersField = Object.assign(field('Parameters, as a JSON object', parameters), {hidden: true});
  const parametersButton = button('Parameters', () => showParameters(parametersField.hidden), {'aria-expanded': 'false'});
  const runButton = button('Run', () => running ? running.cancel() : run(false), {class: 'primary run'});
  const output = h('div.output', examplesFor(scope, text => {
    load({text, parameters: ''});
    run(false);
  }));
  const typed = () => ({text: editor.text(), parameters: parameters.value});
  let running;

  function showParameters(shown) {
    parametersField.hidden = !shown;
    parametersButton.ariaExpanded = shown;
  }

  function load(entry) {
    if (entry === undefined) return;
    editor.set(entry.text);
    parameters.value = entry.parameters;
    showParameters(entry.parameters !== '');
    editor.focus();
  }

  async function run(onlyPlan) {
    const chosen = editor.chosen();
    if (running || chosen.text.trim() === '') return;
    const {text, origin} = onlyPlan ? explained(chosen.text) : {text: chosen.text, origin: offset => offset};
    const whole = editor.text();
    history.add(chosen.text, parameters.value);
    editor.unmark();
    try {
      const params = readParameters(parameters.value);
      running = startRun(scope, text, params, onlyPlan ? READ_ONLY : {});
      fill(runButton, 'Cancel');
      fill(output, progress('Running'));
      fill(output, resultsOf(scope, {text, params}, await running.result));
    } catch (error) {
      fill(output, problem(error));
      const offset = offsetIn(text, error.message);
      if (offset !== undefined && editor.text() === whole) editor.mark(chosen.start + origin(offset));
    }
    running = undefined;
    fill(runButton, 'Run');
    scope.changed();
  }

  const element = h('div.page.fills.query',
    h('section.card.composer', editor.element, parametersField, h('div.row',
      runButton,
      button('Explain', () => run(true), {title: 'Plan the last statement without running it'}),
      parametersButton,
      button('History', () => history.browse(load)),
      h('span.keys', hint(h('kbd', 'Ctrl+Enter'), ' run ', h('kbd', 'Ctrl+Space'), ' complete ', h('kbd', 'Ctrl+↑'), ' history ',
        h('kbd', 'Esc'), ' cancel')))),
    output);
  element.addEventListener('keydown', event => event.key === 'Escape' && running?.cancel(), true);
  return {
    element,
    show: () => matchMedia('(pointer: fine)').matches && editor.focus(),
    close() {
      running?.cancel();
      editor.close();
    },
  };
}

function readParameters(json) {
  try {
    const params = parse(json.trim() || '{}');
    if (kindOf(params) === 'map') return params;
  } catch (error) {
    throw new Problem('invalid_argument', `The parameters are not JSON: ${error.message}`);
  }
  throw new Problem('invalid_argument', 'The parameters must be one JSON object, such as {"name": "Ann"}.');
}
