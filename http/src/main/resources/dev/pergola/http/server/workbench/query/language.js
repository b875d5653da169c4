// Highlighting and completion. The keywords and functions are the server's own.
import {json} from '../core/http.js';
import {quoted} from '../core/scope.js';
import {codeOf} from './statements.js';

const WORD = '[A-Za-z_\\u00c0-\\uffff][\\w\\u00c0-\\uffff]*';

let fetched;

/** Resolves to {keywords, functions}. */
export function vocabulary() {
  return fetched ??= json('GET', 'workbench/words');
}

export function modeOf({keywords}) {
  const known = new Set(keywords);
  const enclosed = (token, end) => [{token, regex: end, next: 'start'}, {defaultToken: token}];
  const rules = {
    start: [
      {token: 'comment', regex: '(?:--|//).*$'},
      {token: 'comment', regex: '/\\*', next: 'comment'},
      {token: 'string', regex: "'", next: 'text'},
      {token: 'string', regex: '"', next: 'doubleQuoted'},
      {token: 'type', regex: '`', next: 'name'},
      {token: 'variable', regex: '\\$\\w+'},
      {token: 'constant', regex: '\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?'},
      {token: 'type', regex: ':' + WORD},
      {token: 'identifier', regex: `\\.${WORD}|${WORD}(?=:)`},
      {token: 'function', regex: WORD + '(?=\\()'},
      {token: word => known.has(word.toUpperCase()) ? 'keyword' : 'identifier', regex: WORD},
      {token: 'paren.lparen', regex: '[[({]'},
      {token: 'paren.rparen', regex: '[\\])}]'},
    ],
    comment: enclosed('comment', '\\*/'),
    text: enclosed('string', "'"),
    doubleQuoted: enclosed('string', '"'),
    name: enclosed('type', '`'),
  };
  const mode = new (ace.require('ace/mode/text').Mode)();
  mode.HighlightRules = function () { this.getRules = () => rules; };
  mode.lineCommentStart = '--';
  return mode;
}

/** Offers labels after a colon, properties after a dot or as a key in braces, and elsewhere keywords and functions. */
export function completerOf(scope, {keywords, functions}) {
  const known = new Set(keywords);
  const names = (list, meta) => list.map(name => ({
    caption: name, meta, value: /^[A-Za-z_]\w*$/.test(name) ? name : quoted(name)}));
  const general = [
    ...keywords.map(value => ({value, meta: 'keyword', score: 1})),
    ...functions.filter(name => !known.has(name.toUpperCase())).map(value => ({value, meta: 'function'}))];

  function offers(before) {
    const bracket = innermostBracket(before);
    if (/\d\.$/.test(before) && !/[A-Za-z_]\w*\.$/.test(before)) return [];
    if (before.endsWith('.') || (bracket === '{' && /[{,]$/.test(before))) return names(scope.names.properties, 'property');
    if (!/(:|[^|]\||&|!)$/.test(before)) return general;
    if (bracket === '{') return [];
    return names(bracket === '[' ? scope.names.edge_labels : scope.names.vertex_labels, 'label');
  }

  return {
    triggerCharacters: ['.', ':'],
    getCompletions(editor, session, position, prefix, give) {
      // The x stands for the word at the cursor, and is gone if that lies in quotes or a comment.
      const code = codeOf(editor.getValue().slice(0, session.doc.positionToIndex(position) - prefix.length) + 'x');
      give(null, code.endsWith('x') ? offers(code.slice(0, -1).trimEnd()) : []);
    },
  };
}

function innermostBracket(code) {
  const open = [];
  for (const [bracket] of code.matchAll(/[[\](){}]/g)) {
    if ('([{'.includes(bracket)) open.push(bracket);
    else open.pop();
  }
  return open.at(-1);
}
