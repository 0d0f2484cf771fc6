import { h, render } from 'preact';
import { showCharts } from './charts.js';
import { offerText } from './save.js';
import { SentenceBrowser } from './sentences.js';

document.querySelectorAll<HTMLElement>('[data-series]').forEach(showCharts);
document.querySelectorAll<HTMLElement>('[data-file]').forEach(offerText);
for (const script of document.querySelectorAll('.sentences > script')) {
  const browser = document.createElement('div');
  render(h(SentenceBrowser, JSON.parse(script.textContent)), browser);
  script.replaceWith(browser);
}
