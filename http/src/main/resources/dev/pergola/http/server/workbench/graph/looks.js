// The colour and caption of each label. The user's choices are remembered for each graph.
import {h, styled} from '../core/dom.js';
import {recall, remember} from '../core/saved.js';
import {isVertex, textOf} from '../core/values.js';

const PALETTE = ['#e8903a', '#3f8fd6', '#2fa884', '#c267b8', '#d9b91f', '#e0605e', '#7c74e0', '#7fae3c', '#a9795a', '#3db8cc'];
const UNLABELLED = '#8b968f';
const TELLING = ['name', 'title', 'code', 'label', 'id'];

const storeOf = scope => `looks ${JSON.stringify([scope.database, scope.graph])}`;
const loaded = new Map();

function choices(scope) {
  if (!loaded.has(storeOf(scope))) loaded.set(storeOf(scope), new Map(recall(storeOf(scope), [])));
  return loaded.get(storeOf(scope));
}

/** The label that decides how a vertex looks. */
export const mainLabel = vertex => vertex.labels[0] ?? '';

export const chosenCaption = (scope, label) => choices(scope).get(label)?.caption;

export function choose(scope, label, look) {
  choices(scope).set(label, {...choices(scope).get(label), ...look});
  remember(storeOf(scope), [...choices(scope)]);
}

export function colourOf(scope, label) {
  const position = scope.names.vertex_labels.indexOf(label);
  const usual = position >= 0 ? position : [...label].reduce((sum, character) => sum + character.codePointAt(0), 0);
  return choices(scope).get(label)?.colour ?? (label === '' ? UNLABELLED : PALETTE[usual % PALETTE.length]);
}

export function captionOf(scope, element) {
  if (!isVertex(element)) return element.label;
  const keys = Object.keys(element.properties);
  const chosen = chosenCaption(scope, mainLabel(element));
  const key = keys.find(known => known === chosen)
    ?? TELLING.map(name => keys.find(known => known.toLowerCase() === name)).find(Boolean)
    ?? keys.find(known => typeof element.properties[known] === 'string')
    ?? keys[0];
  return (key !== undefined && textOf(element.properties[key]).slice(0, 200)) || `#${element.id}`;
}

export function dot(scope, label) {
  return styled(h('span.dot'), {'--colour': colourOf(scope, label)});
}
