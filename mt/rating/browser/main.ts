import { h, render } from 'preact';
import { readSheet } from './api.js';
import { App } from './app.js';

// Another rater's link differs only in its fragment, which loads no new page.
addEventListener('hashchange', () => location.reload());

readSheet().then(
  (sheet) => render(h(App, { sheet }), document.body),
  ({ message }: Error) => render(h('p', { class: 'alarm', role: 'alert' }, message), document.body),
);
