// Where an import goes, and how its files are read.
import {h} from '../core/dom.js';
import {checkbox, field, select} from '../core/widgets.js';

/** A name without a zone is sent as its own, for the server to say what is wrong. */
function zoneParameters(text) {
  return text.split(/[,;]/).filter(pair => pair.trim() !== '').map(pair => {
    const [name, ...zone] = pair.split('=').map(part => part.trim());
    return ['zone.' + name, zone.join('=') || name];
  });
}

export function importOptions(scope, oninput) {
  const kind = select([['graph', 'Graph'], ['table', 'Table']]);
  const name = h('input', {value: scope.graph ?? 'main'});
  const choice = (label, options) => [label, select([['', 'Automatic'], ...options])];
  const typed = label => [label, h('input', {placeholder: 'Automatic'})];
  const texts = Object.entries({
    'delimiter': choice('Delimiter', [[',', 'Comma'], [';', 'Semicolon'], ['tab', 'Tab'], ['|', 'Bar']]),
    'decimal': choice('Decimal mark', [['point', 'Point'], ['comma', 'Comma']]),
    'date-order': choice('Date order', [['dmy', 'Day first'], ['mdy', 'Month first']]),
    'encoding': typed('Encoding'),
    'sheet': typed('Sheet'),
    'id': typed('ID column'),
    'source': typed('Source column'),
    'target': typed('Target column'),
  });
  const zones = h('input', {placeholder: 'IST=Asia/Kolkata, BST=+01:00'});
  const switches = Object.entries({
    'create-vertices': checkbox('Create vertices for unknown end points'),
    'rejects': checkbox('Leave faulty rows out, and list them in a file'),
    'again': checkbox('Repeat an import that has finished before'),
  });
  return {
    element: h('div.stack', {oninput},
      h('div.row', field('Import into', kind), field('Its name, old or new', name)),
      h('details', h('summary', 'Options'), h('div.stack',
        h('div.row', texts.map(([, [label, control]]) => field(label, control)), field('Time zones', zones)),
        switches.map(([, box]) => box.element)))),
    parameters: () => Object.fromEntries([
      [kind.value, name.value.trim()],
      ...texts.map(([parameter, [, control]]) => [parameter, control.value]),
      ...zoneParameters(zones.value),
      ...switches.map(([parameter, box]) => [parameter, box.input.checked || null])]),
  };
}
