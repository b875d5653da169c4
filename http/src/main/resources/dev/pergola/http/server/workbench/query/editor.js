// The text editor, which is Ace.
import {h} from '../core/dom.js';
import {completerOf, modeOf, vocabulary} from './language.js';

/** Ace would fetch a file for each of these, or keep Tab from moving the focus. */
const UNWANTED = ['find', 'replace', 'gotoline', 'showSettingsMenu', 'openCommandPallete', 'openCommandPalette',
  'goToNextError', 'goToPreviousError', 'indent', 'outdent'];

/** `keys` maps combinations such as "Ctrl-Enter" to actions. */
export function createEditor(scope, text, {keys, onChange}) {
  ace.config.set('useStrictCSP', true);
  const element = h('div.editor');
  const editor = ace.edit(element, {
    value: text, theme: {cssClass: 'ace-pergola'}, minLines: 4, maxLines: 14, wrap: true, tabSize: 2, newLineMode: 'unix',
    showPrintMargin: false, showFoldWidgets: false, highlightActiveLine: false, useWorker: false, fontSize: 14,
  });
  const {session} = editor;
  editor.renderer.setScrollMargin(8, 8);
  editor.renderer.setPadding(8);
  // Ace removes an aria-label.
  element.append(h('span', {id: 'editor-name', hidden: true}, 'Query'));
  editor.textInput.getElement().setAttribute('aria-labelledby', 'editor-name');
  editor.commands.removeCommands(Object.fromEntries(UNWANTED.map(name => [name, name])));
  Object.entries(keys).forEach(([key, exec]) =>
    editor.commands.addCommand({name: key, exec, bindKey: {win: key, mac: `${key}|${key.replace('Ctrl', 'Command')}`}}));
  vocabulary().then(words => {
    const completers = [completerOf(scope, words)];
    session.setMode(modeOf(words));
    editor.setOptions({enableBasicAutocompletion: completers, enableLiveAutocompletion: completers});
  });
  Object.assign(ace.require('ace/autocomplete').Autocomplete.prototype.commands, {Return: acceptIfChosen, Tab: accept});
  // Ace would go on narrowing an open list past the end of its word, and so miss the labels after a colon.
  editor.commands.on('exec', ({command, args}) => command.name === 'insertstring' && /\W/.test(args) && editor.completer?.detach());

  let unmark = () => {};
  session.on('change', () => {
    unmark();
    onChange(editor.getValue());
  });

  return {
    element,
    focus: () => editor.focus(),
    unmark: () => unmark(),
    set: value => editor.setValue(value, 1),
    text: () => editor.getValue(),
    close: () => editor.destroy(),

    /** What is to be run: the selection if there is one, or else all. `start` is its offset. */
    chosen() {
      editor.completer?.detach();
      return editor.selection.isEmpty()
        ? {text: editor.getValue(), start: 0}
        : {text: editor.getSelectedText(), start: session.doc.positionToIndex(editor.getSelectionRange().start)};
    },

    /** Underlines the word at an offset, and puts the cursor there. */
    mark(offset) {
      unmark();
      const {row, column} = session.doc.indexToPosition(offset);
      const length = /^[\p{L}\p{N}_$]+/u.exec(session.getLine(row).slice(column))?.[0].length ?? 1;
      const marker = session.addMarker(new ace.Range(row, column, row, column + length), 'error-mark', 'text');
      session.addGutterDecoration(row, 'error-line');
      editor.selection.moveTo(row, column);
      editor.renderer.scrollCursorIntoView();
      unmark = () => {
        session.removeMarker(marker);
        session.removeGutterDecoration(row, 'error-line');
      };
    },
  };
}

/** Ace narrows its list a moment after a key, so a quick Tab would keep the last letters. */
function accept({completer}) {
  completer.updateCompletions(true);
  return completer.activated && completer.insertMatch();
}

/** Where the list of completions opened by itself and the user has not moved in it, Enter still starts a new line. */
function acceptIfChosen(editor) {
  const {completer} = editor;
  if (!completer.autoShown || completer.popup.getRow() > 0) return accept(editor);
  completer.detach();
  return false;
}
