import type { JSX } from 'preact';
import { stringify } from 'yaml';
import { whole } from '../../format.js';
import { duration } from '../duration.js';
import type { Report } from '../report.js';
import { Note, Offer, Table } from './parts.js';

export function stages(report: Report): JSX.Element | undefined {
  if (report.stages.length === 0) return undefined;
  const rows = report.stages.map(({ name, subject, summary, cached, seconds }) => [
    <b>{name}</b>,
    subject,
    summary,
    cached ? <span class="note">cached</span> : duration(seconds),
  ]);
  const computed = report.stages.filter(({ cached }) => !cached);
  const total = duration(computed.reduce((sum, { seconds }) => sum + seconds, 0));
  return (
    <div class="stages">
      <Note>
        {whole(computed.length)} computed, whose times add up to {total}, and {whole(rows.length - computed.length)}{' '}
        cached.
      </Note>
      <Table header={['Stage', 'On', 'Result', 'Time']} rows={rows} words={3} />
    </div>
  );
}

export function provenance({ recipe, stages, versions }: Report): JSX.Element {
  const files = stages.flatMap(({ subject, sha256 }) => (sha256 ? [[subject, <code>{sha256}</code>]] : []));
  return (
    <>
      <Note>
        The recipe has its defaults filled in; a preset means what it does in the version below. Save it beside the
        original, since its paths are relative.
      </Note>
      <Offer
        name="The resolved recipe"
        file="resolved.yaml"
        text={stringify(recipe, { aliasDuplicateObjects: false })}
      />
      {files.length > 0 && <Table header={['Data', 'SHA-256']} rows={files} words={2} />}
      {versions && <Table header={['Started with', 'Version']} rows={Object.entries(versions)} words={2} />}
    </>
  );
}
