// The zone on which files are dropped, and the list of those that were.
import {fill, h} from '../core/dom.js';
import {bytes} from '../core/format.js';
import {button, select} from '../core/widgets.js';

const ROLES = [['file', 'Tell by content'], ['nodes', 'Vertices'], ['edges', 'Edges']];
const PLACEHOLDERS = {file: 'label from the file', nodes: 'Label', edges: 'LABEL or LABEL:From:To'};

export function chosenFiles({onChange, onLabel}) {
  /** From a file's name to {file, role, label}. */
  const entries = new Map();
  const list = h('ul.files');
  const input = h('input', {type: 'file', multiple: true, 'aria-label': 'Files to import', onchange() {
    add(input.files);
    input.value = '';
  }});
  const hover = over => event => {
    event.preventDefault();
    zone.classList.toggle('over', over);
  };
  const zone = h('label.drop-zone', {ondragover: hover(true), ondragleave: hover(false), ondrop(event) {
    hover(false)(event);
    add(event.dataTransfer.files);
  }}, input, h('strong', 'Drop files here, or choose them'), h('span.hint', 'CSV, TSV, xlsx, JSON, NDJSON, GraphML or edge lists'));

  function add(files) {
    for (const file of files) entries.set(file.name, {role: 'file', label: '', ...entries.get(file.name), file});
    changed();
  }

  function changed() {
    fill(list, [...entries.values()].map(row));
    onChange();
  }

  function row(entry) {
    const {name, size} = entry.file;
    const role = select(ROLES, {value: entry.role, 'aria-label': `Content of ${name}`, 'data-key': 'role ' + name, onchange() {
      entry.role = role.value;
      changed();
    }});
    const label = h('input', {value: entry.role === 'file' ? '' : entry.label, 'aria-label': `Label for ${name}`,
      placeholder: PLACEHOLDERS[entry.role], disabled: entry.role === 'file', oninput() {
        entry.label = label.value.trim();
        onLabel();
      }});
    return h('li', h('span.name', name, ' ', h('span.hint', bytes(size))), role, label, button('×', () => {
      entries.delete(name);
      input.focus();
      changed();
    }, {class: 'quiet', 'aria-label': `Remove ${name}`, title: 'Remove'}));
  }

  return {
    element: h('div.stack', zone, list),
    isEmpty: () => entries.size === 0,
    size: () => [...entries.values()].reduce((sum, {file}) => sum + file.size, 0),
    clear() {
      entries.clear();
      fill(list);
    },
    asForm() {
      const body = new FormData();
      for (const {file, role, label} of entries.values()) {
        const labels = role === 'file' || label === '' ? [] : label.split(':');
        body.append([role, ...labels.map(encodeURIComponent)].join(':'), file);
      }
      return body;
    },
  };
}
