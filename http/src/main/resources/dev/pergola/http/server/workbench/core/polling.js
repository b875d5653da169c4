// Keeps a part of a page up to date while the page is shown.
import {fill} from './dom.js';
import {latestOnly} from './http.js';
import {problem} from './widgets.js';

/** Fills the element with render(await load(signal)) every so often, unless nothing has changed. */
export function polling(element, millis, load, render) {
  const nextSignal = latestOnly();
  let timer;
  let shown;
  let active = false;

  async function refresh() {
    if (!active) return;
    clearTimeout(timer);
    const signal = nextSignal();
    try {
      if (!document.hidden || shown === undefined) {
        const data = await load(signal);
        const text = JSON.stringify(data);
        if (text !== shown) fill(element, render(data));
        shown = text;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (shown !== error.message) fill(element, problem(error));
      shown = error.message;
    }
    if (!signal.aborted) timer = setTimeout(refresh, millis);
  }

  return {
    refresh,
    start() {
      active = true;
      refresh();
    },
    stop() {
      active = false;
      clearTimeout(timer);
      nextSignal();
    },
  };
}
