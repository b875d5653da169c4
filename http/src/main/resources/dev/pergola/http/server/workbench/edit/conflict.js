// What someone else changed while the user was editing, beside what the user changed.
import {h} from '../core/dom.js';
import {isVertex, keyToName} from '../core/values.js';
import {notice, table} from '../core/widgets.js';
import {textCell} from '../graph/cells.js';
import {changesBetween, valueIn} from './changes.js';

export function conflictOf(opened, stored, mine) {
  const [theirs, own] = [stored, mine].map(state => changesBetween(opened, state).properties);
  const states = [opened, stored, mine];
  const rows = Object.keys({...theirs, ...own}).map(key => [
    Object.hasOwn(theirs, key) && Object.hasOwn(own, key) ? h('mark', keyToName(key)) : keyToName(key),
    textCell(valueIn(opened, key)),
    ...[[stored, theirs], [mine, own]].map(([state, changed]) =>
      Object.hasOwn(changed, key) ? textCell(valueIn(state, key)) : h('span.hint', 'unchanged'))]);
  if (isVertex(opened) && new Set(states.map(state => JSON.stringify(state.labels))).size > 1) {
    rows.push([h('em', 'labels'), ...states.map(state => state.labels.join(', '))]);
  }
  return [
    notice('error', h('strong', 'version_conflict'),
      h('p', `You opened version ${opened.version}, and someone has since made version ${stored.version}. Nothing was written.`)),
    table('Conflict', ['Property', `Version ${opened.version}`, `Version ${stored.version}, stored`, 'Yours'], rows),
  ];
}
