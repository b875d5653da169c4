// Light or dark: the system's choice, until the user makes one.
import {recall, remember} from './saved.js';

const system = matchMedia('(prefers-color-scheme: dark)');
let chosen = recall('theme', null);

export const isDark = () => chosen === null ? system.matches : chosen === 'dark';

export function toggleTheme() {
  const dark = !isDark();
  chosen = dark === system.matches ? null : dark ? 'dark' : 'light';
  remember('theme', chosen);
  apply();
}

function apply() {
  document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
  dispatchEvent(new Event('pergola-theme'));
}

system.addEventListener('change', apply);
apply();
