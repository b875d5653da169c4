// Numbers and times, as they are written in sentences.

export function count(number) {
  return Number(number).toLocaleString('en');
}

export function counted(number, one, several = one + 's') {
  return `${count(number)} ${Number(number) === 1 ? one : several}`;
}

export function size(vertices, edges) {
  return `${counted(vertices, 'vertex', 'vertices')} and ${counted(edges, 'edge')}`;
}

export function bytes(number) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, number)) / 10));
  return `${(number / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

export function duration(millis) {
  return millis >= 1000 ? `${(millis / 1000).toFixed(1)} s` : `${Number(millis).toFixed(millis < 10 ? 1 : 0)} ms`;
}

export function moment(time) {
  return new Date(time).toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23'});
}

/** verticesCreated and vertices_created become "vertices created". */
export function words(name) {
  return name.replace(/[A-Z]/g, ' $&').replaceAll('_', ' ').toLowerCase();
}

export function clip(text, most) {
  return text.length <= most ? text : text.slice(0, most - 1).toWellFormed() + '…';
}
