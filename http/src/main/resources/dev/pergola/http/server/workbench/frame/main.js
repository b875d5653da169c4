// Starts the workbench: signs in, then shows the frame.
import {fill} from '../core/dom.js';
import {json, Problem, token} from '../core/http.js';
import {notice} from '../core/widgets.js';
import {showFrame} from './frame.js';
import {askForToken, redeemTicket} from './sign-in.js';

async function enter() {
  await redeemTicket();
  if (token.get() === null) return askForToken(enter);
  const {databases} = await json('GET', 'v1/db').catch(error => {
    throw error.code === 'unauthorized' ? new Problem(error.code, 'The server does not know this token.') : error;
  });
  await showFrame(databases);
}

if (JSON.rawJSON === undefined) {
  fill(document.body, notice('error', 'This browser would round large integers. Use a newer one.'));
} else {
  enter().catch(error => askForToken(enter, error));
}
