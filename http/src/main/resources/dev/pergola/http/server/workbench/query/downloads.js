// A result as a file.
import {READ_ONLY} from '../core/scope.js';
import {kindOf, plain, textOf} from '../core/values.js';

const ROWS_PER_PART = 5000;

const FORMATS = {
  csv: {
    type: 'text/csv',
    start: columns => columns.map(csvField).join(',') + '\r\n',
    row: row => row.map(csvField).join(',') + '\r\n',
    end: '',
  },
  json: {
    type: 'application/json',
    start: () => '[',
    row: (row, columns, first) =>
      `${first ? '' : ','}\n{${row.map((value, at) => `${JSON.stringify(columns[at])}:${JSON.stringify(plain(value))}`)}}`,
    end: '\n]\n',
  },
};

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. NULL is an empty cell, empty text "". */
function csvField(value) {
  if (value === null) return '';
  const text = kindOf(value) === 'text' ? value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'") : textOf(value);
  return /[",;\t\r\n]|^\s|\s$|^$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Resolves to a blob with every row. A result that was cut is asked for again, as a reader, so no write is repeated. */
export async function fileOf(scope, request, result, formatName) {
  const format = FORMATS[formatName];
  const rows = result.stats ? result.rows : scope.stream(request.text, request.params, {headers: READ_ONLY});
  const parts = [format.start(result.columns)];
  let pending = [];
  let first = true;
  for await (const row of rows) {
    if (!Array.isArray(row)) continue;
    pending.push(format.row(row, result.columns, first));
    first = false;
    if (pending.length === ROWS_PER_PART) {
      parts.push(new Blob([pending.join('')]));
      pending = [];
    }
  }
  return new Blob([...parts, pending.join(''), format.end], {type: format.type});
}
