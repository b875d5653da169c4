// What the browser remembers between visits. A full or forbidden store only means that it forgets.

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem('pergola ' + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem('pergola ' + key, JSON.stringify(value));
  } catch (error) {
    console.warn(`The browser did not keep ${key}.`, error);
  }
}
