import express from 'express';
import type { ErrorRequestHandler, Express, Response } from 'express';
import helmet from 'helmet';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../mt/errors.js';
import { compiledPath } from '../../mt/io/compiled.js';
import { assignedRows, blindSheet } from '../../mt/rating/assignment.js';
import type { Row } from '../../mt/rating/assignment.js';
import type { Mark } from '../../mt/rating/ledger.js';
import { PAGE } from '../../mt/rating/page.js';
import { SCALE } from '../../mt/rating/scale.js';
import { readSpreadsheet, writeSpreadsheet } from '../../mt/rating/spreadsheet.js';
import type { RatingJournal } from '../../store/ratings.js';
import type { Store } from '../../store/store.js';
import { causeOf } from '../../api/runs/failure.js';
import type { Tokens } from './tokens.js';

const MAX_MEGABYTES = 32;
const FONT = '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff2';

const scoresSchema = z.record(z.string(), z.literal(SCALE.map((_, score) => score)));

export interface Office {
  store: Store;
  journal: RatingJournal;
  tokens: Tokens;
  save(marks: Mark[]): Promise<void>;
}

/** The page holds no data. All under /api needs a token, which travels in a header and so is in no address or log. */
export function ratingApp({ store, journal, tokens, save }: Office): Express {
  const rowsOf = (response: Response): Row[] => assignedRows(journal.studies, response.locals.seat);
  const body = { limit: `${MAX_MEGABYTES}mb`, type: () => true };
  // An installation may be under a folder such as ~/.nvm.
  const file = { dotfiles: 'allow' } as const;
  const app = express();
  // This server speaks plain HTTP.
  app.use(helmet({ hsts: false, contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } } }));
  app.get('/', (_, response) => response.send(PAGE));
  app.get('/main.js', (_, response) => response.sendFile(compiledPath('mt/rating/browser/main'), file));
  app.get('/font.woff2', (_, response) => response.sendFile(createRequire(import.meta.url).resolve(FONT), file));

  app.use('/api', async (request, response, next) => {
    const { studies } = await journal.catchUp();
    response.set('Cache-Control', 'no-store');
    response.locals.seat = tokens.seatOf(studies, request.get('Authorization')?.replace(/^Bearer /, '') ?? '');
    if (response.locals.seat) return next();
    refuse(
      response.set('WWW-Authenticate', 'Bearer'),
      401,
      'Open the whole link that you were given, or ask for it again.',
    );
  });

  app.get('/api/sheet', (_, response) => response.json(blindSheet(journal.studies, response.locals.seat)));

  app.post('/api/scores', express.json(body), async (request, response) => {
    const scores = scoresSchema.safeParse(request.body).data;
    const scored = rowsOf(response).filter(({ id }) => scores?.[id] !== undefined);
    if (!scores || scored.length < Object.keys(scores).length)
      throw new InputError('expected a score of 0, 1 or 2 for each of some ids of your sheet');
    await save(scored.map(({ id, place }) => [...place, scores[id]]));
    response.sendStatus(204);
  });

  app.get('/api/sheet.csv', (_, response) => response.type('csv').send(writeSpreadsheet(rowsOf(response))));

  app.post('/api/sheet.csv', express.raw(body), async (request, response) => {
    const { marks, summary } = await store.scratch.use(async (folder) => {
      const document = { name: String(request.query.name ?? 'the file'), path: join(folder, 'sheet') };
      await writeFile(document.path, request.body ?? '');
      return readSpreadsheet(document, rowsOf(response));
    });
    await save(marks);
    response.type('text').send(summary);
  });

  return app.use(explain);
}

function refuse(response: Response, status: number, message: string): void {
  response.status(status).type('text').send(message);
}

/** The page sends again what fails with a status of 500 or more. */
const explain: ErrorRequestHandler = (error, request, response, next) => {
  if (response.headersSent) return next(error);
  if (error instanceof InputError) return refuse(response, 400, error.message);
  if (error.status === 413) return refuse(response, 413, `the file is over the limit of ${MAX_MEGABYTES} MB`);
  if (error.expose) return refuse(response, error.status, error.message);
  if (!request.socket.destroyed) console.error(`A rater's request failed: ${causeOf(error).message}`);
  refuse(response, 503, 'Ratings cannot be saved just now.');
};
