// One run of a text, and its result.
import {uniqueName} from '../core/http.js';

export const MOST_ROWS = 10_000;
const CANCEL_AGAIN_MILLIS = 500;

/**
 * `result` resolves to {columns, rows, warnings, stats}. It has no stats if it was cut at MOST_ROWS.
 * `cancel` asks the server to stop rather than hanging up, so that the reply still tells whether a write was committed.
 */
export function startRun(scope, text, params, headers = {}) {
  const name = uniqueName();
  const controller = new AbortController();
  let running = true;

  async function collect() {
    const result = {columns: [], rows: [], warnings: []};
    for await (const line of scope.stream(text, params, {signal: controller.signal, headers: {...headers, 'Pergola-Call': name}})) {
      if (!Array.isArray(line)) Object.assign(result, line);
      else if (result.rows.length === MOST_ROWS) break;
      else result.rows.push(line);
    }
    return result;
  }

  // The request to cancel may overtake the query, and is repeated until the query has ended.
  async function cancel() {
    if (!running) return;
    await scope.call('DELETE', '/calls/' + name).catch(() => controller.abort());
    setTimeout(cancel, CANCEL_AGAIN_MILLIS);
  }

  return {cancel, result: collect().finally(() => running = false)};
}
