// The texts that were run on a database in this browser, newest first.
import {fill, h} from '../core/dom.js';
import {clip, moment} from '../core/format.js';
import {recall, remember} from '../core/saved.js';
import {button, dialog, hint} from '../core/widgets.js';

const MOST_ENTRIES = 100;
const LONGEST_ENTRY = 20_000;

export function historyOf(scope) {
  const store = 'history ' + scope.database;
  const entries = () => recall(store, []);
  let draft;

  return {
    add(text, parameters) {
      if (text.length + parameters.length > LONGEST_ENTRY) return;
      const others = entries().filter(entry => entry.text !== text);
      remember(store, [{text, parameters, time: Date.now()}, ...others].slice(0, MOST_ENTRIES));
    },

    /** The entry before (1) or after (-1) the current one. What was being typed lies after the newest. */
    step(current, direction) {
      const all = entries();
      const position = all.findIndex(entry => entry.text === current.text);
      if (position < 0) draft = current;
      return position + direction === -1 ? draft : all[position + direction];
    },

    browse(onChoose) {
      const list = h('div.history');
      const filter = h('input', {type: 'search', 'aria-label': 'Filter', placeholder: 'Filter', oninput: render});
      const forget = () => {
        remember(store, []);
        render();
      };
      const frame = dialog('History', h('div.stack', filter, list,
        h('div.row.end.pinned', button('Forget all', forget, {class: 'apart'}), button('Close', () => frame.close()))));

      function render() {
        const shown = entries().filter(({text}) => text.toLowerCase().includes(filter.value.toLowerCase()));
        fill(list, shown.length === 0 && hint('Nothing here.'), shown.map(entry =>
          button([h('code', clip(entry.text, 400)), h('span.hint', moment(entry.time))], () => {
            frame.close();
            onChoose(entry);
          })));
      }

      render();
    },
  };
}
