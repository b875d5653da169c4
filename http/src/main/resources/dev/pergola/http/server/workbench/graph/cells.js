// Values as they appear in a table or the inspector.
import {fill, h} from '../core/dom.js';
import {clip, count} from '../core/format.js';
import {contentOf, isVertex, kindOf, textOf} from '../core/values.js';
import {button} from '../core/widgets.js';
import {captionOf, dot, mainLabel} from './looks.js';

const LONGEST_TEXT = 240;
const MOST_CHIPS = 41;

/** A button that stands for a vertex or an edge. */
export function chip(scope, element, onPick) {
  const caption = clip(captionOf(scope, element), 60);
  return isVertex(element)
    ? button([dot(scope, mainLabel(element)), caption], () => onPick(element), {class: 'chip', title: element.labels.join(', ')})
    : button(caption, () => onPick(element), {class: 'chip edge'});
}

/** Any value as text. A long one unfolds on request. */
export function textCell(value) {
  const [kind, text] = [kindOf(value), textOf(value)];
  const cell = h('span.value', {'data-kind': kind, title: kind}, text === '' ? h('span.hint', 'empty') : clip(text, LONGEST_TEXT));
  if (text.length > LONGEST_TEXT) {
    cell.append(' ', button(`all ${count(text.length)} characters`, () => fill(cell, text), {class: 'link'}));
  }
  return cell;
}

/** Elements, and short paths and lists of them, are chips. */
export function cell(scope, value, onPick) {
  const [kind, content] = [kindOf(value), contentOf(value)];
  const isElement = item => ['vertex', 'edge'].includes(kindOf(item));
  const chipOf = item => chip(scope, contentOf(item), onPick);
  if (isElement(value)) return chipOf(value);
  if (kind === 'path' && content.edges.length * 2 < MOST_CHIPS) {
    return h('span.chips', content.vertices.map((vertex, index) => {
      const edge = content.edges[index];
      const forwards = edge && `${contentOf(edge).source}` === `${contentOf(vertex).id}`;
      return [chipOf(vertex), edge && [forwards ? '–' : '←', chipOf(edge), forwards ? '→' : '–']];
    }));
  }
  const allElements = kind === 'list' && value.length > 0 && value.length <= MOST_CHIPS && value.every(isElement);
  return allElements ? h('span.chips', value.map(chipOf)) : textCell(value);
}
