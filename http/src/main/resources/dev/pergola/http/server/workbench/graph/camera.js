// Which part of a drawing is on the screen, and the pointer gestures that move it.

const CLOSEST_FIT = 2.6;
const CLICK_SLOP = 5;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;

  toScreen(point) {
    return {x: point.x * this.scale + this.x, y: point.y * this.scale + this.y};
  }

  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
  }

  zoom(factor, around) {
    const scale = Math.min(8, Math.max(0.03, this.scale * factor));
    this.x = around.x - (around.x - this.x) * scale / this.scale;
    this.y = around.y - (around.y - this.y) * scale / this.scale;
    this.scale = scale;
  }

  fit(points, width, height) {
    const [xs, ys] = [points.map(({x}) => x), points.map(({y}) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const room = side => Math.max(1, side - (points.length < 12 ? 150 : 84));
    this.scale = Math.min(CLOSEST_FIT, room(width) / (right - left || 1), room(height) / (bottom - top || 1));
    this.x = width / 2 - (left + right) / 2 * this.scale;
    this.y = height / 2 - (top + bottom) / 2 * this.scale;
  }
}

/** Calls click(target), drag(target, dx, dy), and zoom(factor, point) for the wheel or two fingers. */
export function watchGestures(element, {click, drag, zoom}) {
  const pointers = new Map();
  let target;
  let travelled;
  const pointOf = event => {
    const box = element.getBoundingClientRect();
    return {x: event.clientX - box.left, y: event.clientY - box.top};
  };

  element.addEventListener('pointerdown', event => {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, pointOf(event));
    element.setPointerCapture(event.pointerId);
    target = event.target;
    travelled = pointers.size > 1 ? Infinity : 0;
  });
  element.addEventListener('pointermove', event => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (before === undefined) return;
    pointers.set(event.pointerId, now);
    travelled += Math.hypot(now.x - before.x, now.y - before.y);
    const other = [...pointers.values()].find(point => point !== now);
    if (other !== undefined) {
      const gap = point => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      zoom(gap(now) / gap(before), other);
    } else if (travelled > CLICK_SLOP) {
      drag(target, now.x - before.x, now.y - before.y);
    }
  });
  element.addEventListener('pointerup', event => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_SLOP) click(target);
  });
  element.addEventListener('pointercancel', event => pointers.delete(event.pointerId));
  element.addEventListener('wheel', event => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
  }, {passive: false});
}
