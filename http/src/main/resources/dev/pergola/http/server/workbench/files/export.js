// Downloads one snapshot of the graph.
import {fill, h} from '../core/dom.js';
import {bytes} from '../core/format.js';
import {blob} from '../core/http.js';
import {attempt, card, download, field, form, hint, notice, progress, select} from '../core/widgets.js';

export function exportCard(scope) {
  const format = select([['json', 'JSON'], ['graphml', 'GraphML'], ['csv', 'CSV files in a ZIP archive']]);
  const message = h('div');
  const start = () => attempt(message, async () => {
    const name = `${scope.graph}.${format.value === 'csv' ? 'zip' : format.value}`;
    fill(message, progress('Exporting'));
    const file = await blob('POST', scope.url + '/export', {parameters: {graph: scope.graph, format: format.value}});
    download(name, file);
    fill(message, notice('success', `Exported ${name}, ${bytes(file.size)}.`));
  });
  return card('Export',
    hint('One snapshot of the chosen graph, with its types. It can be imported again.'),
    form('form.row.bottom', start, field('Format', format), h('button', 'Export')),
    message);
}
