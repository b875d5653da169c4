// Files: import and export.
import {h} from '../core/dom.js';
import {card, hint} from '../core/widgets.js';
import {exportCard} from './export.js';
import {importCard} from './import.js';

export function filesPage(scope) {
  return {element: h('div.page.narrow',
    scope.mayWrite ? importCard(scope) : card('Import', hint('Importing needs a token with the write role.')),
    exportCard(scope))};
}
