// Checks the database, which changes nothing.
import {fill, h} from '../core/dom.js';
import {count, size} from '../core/format.js';
import {follow} from '../core/http.js';
import {attempt, button, card, hint, notice, progress, table} from '../core/widgets.js';

export function checkCard(scope) {
  const report = h('div.stack');
  const check = () => attempt(report, async () => {
    fill(report, progress('Starting'));
    const {graphs} = await follow(scope.url + '/operations/check', {}, line => fill(report, progress(line.stage, line.fraction)));
    fill(report, graphs.length === 0 && hint('There is nothing to check.'), graphs.map(({graph, vertices, edges, damage}) => damage.length === 0
      ? notice('success', `${graph} is sound: ${size(vertices, edges)}.`)
      : [notice('error', `${graph} is damaged.`), table(`Damage in ${graph}`, ['Kind', '#Count', 'A repair mends it', 'Examples'],
        damage.map(found => [found.kind, count(found.count), found.repairable ? 'yes' : 'no', h('pre', found.examples.join('\n'))]))]));
  });
  return card('Check', h('div.row', button('Check now', check), hint('Reads every block and tests every invariant. It changes nothing.')), report);
}
