// The search field, and the list of what it found.
import {fill, h} from '../core/dom.js';
import {clip} from '../core/format.js';
import {latestOnly} from '../core/http.js';
import {keyToName, textOf} from '../core/values.js';
import {attempt, button, form, hint, notice, progress, select} from '../core/widgets.js';
import {captionOf, dot, mainLabel} from '../graph/looks.js';
import {lookUp, MOST_FOUND, scan, SCAN_SECONDS} from './search.js';

const TYPING_PAUSE_MILLIS = 300;

export function searchBox(scope, onChoose) {
  const nextSignal = latestOnly();
  const found = h('div.found');
  const labels = h('span');
  let label = '';
  let timer;
  const input = h('input', {type: 'search', 'aria-label': 'Search', placeholder: 'Search for a vertex', oninput() {
    close();
    timer = setTimeout(search, TYPING_PAUSE_MILLIS);
  }});

  function close() {
    clearTimeout(timer);
    fill(found);
    return nextSignal();
  }

  function search() {
    const [text, signal] = [input.value.trim(), close()];
    if (text === '') return;
    list([], progress('Searching'));
    attempt(found, async () => {
      const exact = await lookUp(scope, label, text, signal);
      list(exact, progress('Searching'));
      try {
        const all = [...exact, ...await scan(scope, label, text, signal)];
        list(all, all.length === 0 && hint('No vertex has this text.'));
      } catch (error) {
        if (error.code !== 'timeout') throw error;
        list(exact, notice('warning', `The scan ended after ${SCAN_SECONDS} seconds, so only indexed keys were searched. Choose a label.`));
      }
    });
  }

  function list(matches, footer) {
    const distinct = [...Map.groupBy(matches, ({id}) => `${id}`).values()].map(([first]) => first);
    fill(found, distinct.slice(0, MOST_FOUND).map(entry), footer,
      distinct.length > MOST_FOUND && hint(`These are the closest ${MOST_FOUND}. Type more to narrow them.`));
  }

  function entry(v) {
    const caption = captionOf(scope, v);
    const fits = text => text.toLowerCase().includes(input.value.trim().toLowerCase());
    const [key, value] = Object.entries(v.properties).find(([, held]) => textOf(held) !== caption && fits(textOf(held))) ?? [];
    const detail = [mainLabel(v), key && `${keyToName(key)}: ${clip(textOf(value), 80)}`].filter(Boolean).join(' · ');
    return button([dot(scope, mainLabel(v)), h('span.name', caption), h('span.hint', detail)], () => {
      input.focus();
      close();
      onChoose(v);
    }, {'data-key': v.id});
  }

  const element = form('form.search', search, input, labels, found);
  element.addEventListener('keydown', event => {
    const stops = [input, ...found.querySelectorAll('button')];
    const position = stops.indexOf(event.target);
    if (event.key === 'Escape') {
      input.focus();
      close();
    } else if (position >= 0 && ['ArrowDown', 'ArrowUp'].includes(event.key)) {
      event.preventDefault();
      stops[position + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
    }
  });
  return {
    element,
    close,
    refreshLabels() {
      label = scope.names.vertex_labels.includes(label) ? label : '';
      fill(labels, select([['', 'Any label'], ...scope.names.vertex_labels], {value: label, 'aria-label': 'Label', onchange(event) {
        label = event.target.value;
        search();
      }}));
    },
  };
}
