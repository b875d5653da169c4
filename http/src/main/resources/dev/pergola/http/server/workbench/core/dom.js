// Builds elements. A string always becomes a text node: nothing in the workbench parses markup.

/** h('button.primary', {onclick}, 'Run'). The attributes may be left out. Null and false children are skipped. */
export function h(spec, ...content) {
  return build(tag => document.createElement(tag), spec, content);
}

export function svg(spec, ...content) {
  return build(tag => document.createElementNS('http://www.w3.org/2000/svg', tag), spec, content);
}

/** Replaces the children. The focus moves to the new element that has the same data-key. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  element.replaceChildren(...present(children));
  if (key !== undefined) {
    [...element.querySelectorAll('[data-key]')].find(child => child.dataset.key === key)?.focus();
  }
  return element;
}

/** Through the object model, since the content security policy forbids style attributes. */
export function styled(element, properties) {
  Object.entries(properties).forEach(([name, value]) => element.style.setProperty(name, value));
  return element;
}

function build(create, spec, content) {
  const [tag, ...classes] = spec.split('.');
  const element = create(tag);
  if (classes.length > 0) element.classList.add(...classes);
  const attributes = content[0] && Object.getPrototypeOf(content[0]) === Object.prototype ? content.shift() : {};
  element.append(...present(content));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'value' || name === 'checked') element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  return element;
}

function present(children) {
  return children.flat(Infinity).filter(child => child != null && child !== false);
}
