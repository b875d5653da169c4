// The difference between two states of an element, in the form of the route that updates one.

export const valueIn = (element, key) => Object.hasOwn(element.properties, key) ? element.properties[key] : null;

/** A property that was removed is null. */
export function changesBetween(before, after) {
  const keys = new Set([...Object.keys(before.properties), ...Object.keys(after.properties)]);
  const changed = [...keys].filter(key => JSON.stringify(valueIn(before, key)) !== JSON.stringify(valueIn(after, key)));
  const onlyIn = (one, other) => one.labels?.filter(label => !other.labels.includes(label));
  return {
    properties: Object.fromEntries(changed.map(key => [key, valueIn(after, key)])),
    addLabels: onlyIn(after, before),
    removeLabels: onlyIn(before, after),
  };
}

export function isEmpty({properties, addLabels = [], removeLabels = []}) {
  return Object.keys(properties).length + addLabels.length + removeLabels.length === 0;
}

export function withChanges(element, {properties, addLabels, removeLabels}) {
  return {
    ...element,
    labels: element.labels && [...new Set([...element.labels, ...addLabels])].filter(label => !removeLabels.includes(label)),
    properties: Object.fromEntries(Object.entries({...element.properties, ...properties}).filter(([, value]) => value !== null)),
  };
}
