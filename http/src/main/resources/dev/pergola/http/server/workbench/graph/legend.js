// The labels in a drawing, each with its colour and the property that captions it.
import {h} from '../core/dom.js';
import {count} from '../core/format.js';
import {keyToName} from '../core/values.js';
import {select} from '../core/widgets.js';
import {choose, chosenCaption, colourOf, mainLabel} from './looks.js';

export function legendOf(scope, vertices, redraw) {
  return [...Map.groupBy(vertices, mainLabel)].map(([label, members]) => {
    const name = label || 'no label';
    const keys = [...new Set(members.flatMap(vertex => Object.keys(vertex.properties)))];
    const chosen = chosenCaption(scope, label);
    const choosing = part => event => {
      choose(scope, label, {[part]: event.target.value});
      redraw();
    };
    return h('span.key',
      h('input', {type: 'color', value: colourOf(scope, label), 'aria-label': `Colour of ${name}`,
        'data-key': 'colour ' + label, onchange: choosing('colour')}),
      h('span.name', name),
      h('span.hint', count(members.length)),
      select([['', 'caption'], ...keys.map(key => [key, keyToName(key)])], {value: keys.includes(chosen) ? chosen : '',
        'aria-label': `Caption of ${name}`, 'data-key': 'caption ' + label, onchange: choosing('caption')}));
  });
}
