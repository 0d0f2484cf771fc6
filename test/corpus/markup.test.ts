import { expect, test } from 'vitest';
import { importFile, importSides, pairsIn, refusal } from './support.js';

const tmx = (encoding: string) => `<?xml version="1.0" encoding="${encoding}"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="EN"/><body>
<tu><note>A note</note>
  <tuv xml:lang="EN"><seg>Tom &amp; <bpt i="1">&lt;b&gt;</bpt>Jerry<ept i="1">&lt;/b&gt;</ept><ph/> <hi>run</hi></seg></tuv>
  <tuv xml:lang="mr"><seg>मराठी</seg></tuv>
  <tuv xml:lang="hi-IN"><seg>टॉम &#2324;र
     जेरी</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>
<tu><tuv lang="hin"><seg>कम</seg></tuv><tuv lang="en_GB"><seg><![CDATA[a < b]]></seg></tuv></tu>
</body></tmx>`;

test.each<[string, Buffer]>([
  ['UTF-8', Buffer.from(tmx('UTF-8'))],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${tmx('UTF-8')}`)],
  ['UTF-16LE', Buffer.from(`\uFEFF${tmx('UTF-16')}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${tmx('UTF-16')}`, 'utf16le').swap16()],
  ['UTF-16 without a BOM', Buffer.from(tmx('UTF-16'), 'utf16le')],
  [
    'Latin-1',
    Buffer.from(
      tmx('ISO-8859-1')
        .replace(/[ऀ-ॿ]/g, (c) => `&#${c.charCodeAt(0)};`)
        .replace('note<', 'é<'),
      'latin1',
    ),
  ],
])('TMX in %s gives plain text, and counts the incomplete unit', async (_, bytes) => {
  const { folder, skipped } = await importFile(bytes);
  expect(skipped).toBe(1);
  expect(await pairsIn(folder)).toEqual([
    { texts: ['टॉम और जेरी', 'Tom & Jerry run'], file: 'corpus', line: 4 },
    { texts: ['कम', 'a < b'], file: 'corpus', line: 10 },
  ]);
});

test('a broken TMX file is refused with its line', async () => {
  const text = tmx('UTF-8');
  expect(await refusal(importFile(text.replace('Alone</seg>', 'Alone</b>')))).toMatch(/^corpus:9: not well-formed/);
  expect(await refusal(importFile(text.slice(0, -13)))).toContain('unclosed tag');
  const bytes = Buffer.from(text);
  bytes[bytes.indexOf('Alone')] = 0xff;
  expect(await refusal(importFile(bytes))).toBe('corpus:9: bytes that are not valid UTF-8');
  expect(await refusal(importFile(text.replace('Alone', 'a'.repeat(5 << 20))))).toContain('limit');
});

test("a TMX file's own entities are not expanded", async () => {
  const text = tmx('UTF-8').replace('SYSTEM "tmx14.dtd"', '[<!ENTITY x "more">]').replace('Alone', '&x;');
  expect(await refusal(importFile(text))).toContain('undefined entity');
});

const doc = (id: string, system: string, ...texts: string[]) =>
  `<doc sysid="${system}" docid="${id}">\n<p>\n${texts.map((text, i) => `<seg id="${i + 1}">${text}</seg>\n`).join('')}</p>\n</doc>\n`;
const SOURCE = `<srcset setid="t" srclang="any">\n${doc('a', 'ref', 'एक', 'दो')}${doc('b', 'ref', 'तीन')}</srcset>\n`;

test('SGM is matched by document and segment, with a reference for each system', async () => {
  const docs = [
    doc('b', 'x', 'three'),
    doc('a', 'x', 'R&D < one', 'two &amp; 2&#150;3'),
    doc('a', 'y', 'I', 'II'),
    doc('b', 'y', 'III'),
  ];
  expect((await importSides(SOURCE, `<refset trglang="en">\n${docs.join('')}</refset>`)).texts).toEqual([
    ['एक', 'R&D < one', 'I'],
    ['दो', 'two & 2–3', 'II'],
    ['तीन', 'three', 'III'],
  ]);
});

test('SGM files that do not match are refused', async () => {
  const first = doc('a', 'x', 'one', 'two');
  expect(await refusal(importSides(SOURCE, `<refset>${first}</refset>`))).toBe('a.hi has 3 segments, but a.en has 2');
  expect(await refusal(importSides(SOURCE, `<refset>${first}${doc('c', 'x', 'three')}</refset>`))).toBe(
    'a.hi:10: segment 1 of document "b" is missing from a.en',
  );
});
