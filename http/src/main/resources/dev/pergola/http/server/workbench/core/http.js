// Requests to the server that served the page. The token travels only in a header, and lasts as long as the tab.
import {parse} from './values.js';

const TOKEN = 'pergola token';

/** A failure with one of the server's error codes, or one of the page's own. */
export class Problem extends Error {
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

export const token = {
  get: () => sessionStorage.getItem(TOKEN),
  set: secret => sessionStorage.setItem(TOKEN, secret),
  forget: () => sessionStorage.removeItem(TOKEN),
};

/** Resolves to a successful response. The body is a form, or else is sent as JSON. Empty parameters are left out. */
export async function send(method, path, {body, parameters = {}, headers = {}, signal} = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ''));
  const request = new Request(query.size > 0 ? `${path}?${query}` : path, {
    method,
    signal,
    headers: {Authorization: `Bearer ${token.get()}`, ...headers},
    body: body === undefined || body instanceof FormData ? body : JSON.stringify(body),
  });
  const response = await fetch(request).catch(lost);
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({detail: `The server answered with status ${response.status}.`}));
  if (response.status === 401) dispatchEvent(new Event('pergola-unauthorized'));
  throw new Problem(failure.code, failure.detail);
}

export async function json(method, path, options) {
  const response = await send(method, path, options);
  return parse(await response.text().catch(lost));
}

export async function blob(method, path, options) {
  const response = await send(method, path, options);
  return response.blob().catch(lost);
}

/** Yields each line of an NDJSON reply up to that with "done". Leaving the loop hangs up, which cancels the work. */
export async function* lines(path, options) {
  const response = await send('POST', path, {...options, headers: {...options.headers, Accept: 'application/x-ndjson'}});
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    let unfinished = '';
    for (;;) {
      const {value, done} = await reader.read().catch(lost);
      if (done) lost(new Error('The reply ended early.'));
      const texts = value.split('\n');
      texts[0] = unfinished + texts[0];
      unfinished = texts.pop();
      for (const text of texts) {
        const line = parse(text);
        if (line.error) throw new Problem(line.error.code, line.error.detail);
        yield line;
        if (line.done) return;
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Resolves to the last line of an operation's reply, and passes the others on. */
export async function follow(path, options, onLine) {
  for await (const line of lines(path, options)) {
    if (line.done) return line;
    onLine(line);
  }
}

/** Each call of the returned function aborts the work that had the previous call's signal. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

export function uniqueName() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

function lost(error) {
  if (error.name === 'AbortError') throw error;
  throw new Problem('connection_lost',
    'The server did not answer in full. Check that it is running. A change that was sent may have been made.');
}
