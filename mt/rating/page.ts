const STYLE = `
@font-face { font-family: Devanagari; src: url(font.woff2); unicode-range: U+0900-097F, U+200C-200D, U+25CC; }
:root { color-scheme: light dark; --paper: #fff; --ink: #1b1f24; --faint: #59636e; --rule: #d1d9e0; --tint: #eef4fd;
  --accent: #0b5cc4; --alarm: #b3261e; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #14171c; --ink: #e6e9ee; --faint: #9aa4b1; --rule: #3a424d; --tint: #1c2839; --accent: #7db4ff;
    --alarm: #ff9a91; }
}
* { box-sizing: border-box; }
body { max-width: 56rem; margin: 0 auto; padding: 0 1rem 2rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.5 Devanagari, system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 1rem 0 0; font-size: 1.25rem; }
p { margin: .5rem 0; }
ul { margin: 0; padding: 0; list-style: none; }
button { min-height: 2.75rem; padding: 0 1rem; border: 1px solid var(--rule); border-radius: .4rem; cursor: pointer;
  background: var(--paper); color: inherit; font: inherit; }
button:disabled { opacity: .45; cursor: default; }
button[aria-pressed=true] { border-color: var(--accent); background: var(--accent); color: var(--paper); font-weight: 700; }
kbd { padding: 0 .4em; border: 1px solid var(--rule); border-radius: .25rem; color: var(--ink); font: inherit; }
progress { display: block; width: 100%; height: .6rem; accent-color: var(--accent); }
header { position: sticky; top: 0; max-height: 50vh; overflow-y: auto; padding: .5rem 0; background: var(--paper);
  border-bottom: 1px solid var(--rule); }
.line { display: flex; flex-wrap: wrap; gap: .25rem 1rem; justify-content: space-between; align-items: center; }
.scale { justify-content: start; margin-top: .5rem; }
.source { font-size: 1.35rem; }
.faint { color: var(--faint); font-size: .9rem; }
.alarm { color: var(--alarm); font-weight: 600; }
.notice { padding: .75rem; border-radius: .4rem; background: var(--tint); }
.row { padding: .5rem .75rem; border-bottom: 1px solid var(--rule); border-left: 4px solid transparent; outline: none;
  scroll-margin-bottom: 4rem; }
.row[aria-current=true] { border-left-color: var(--accent); background: var(--tint); }
.row p { flex: 1 1 20rem; font-size: 1.15rem; }
.buttons { display: flex; flex-wrap: wrap; gap: .4rem; }
nav, footer { margin-top: 1rem; }
@media (max-width: 34rem) { .buttons, .buttons button { flex: 1 1 auto; } .source { font-size: 1.15rem; } }
@media (hover: none) { .keys { display: none; } }
`;

/** The same for every rater; its script asks for their sheet. Addresses are relative, for a proxy's sake. */
export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rate translations</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<body><noscript>This page needs JavaScript.</noscript><script src="main.js"></script></body>
</html>
`;
