import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { BlindSheet } from '../assignment.js';
import { downloadCsv, readSheet, uploadCsv } from './api.js';

export function Spreadsheet({ rater, onUploaded }: { rater: string; onUploaded(sheet: BlindSheet): void }): VNode {
  const [outcome, setOutcome] = useState<{ text: string; failed?: boolean }>();
  const chooser = useRef<HTMLInputElement>(null);
  const fail = ({ message }: Error): void => setOutcome({ text: message, failed: true });

  async function upload(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    // So that the same file, once mended, can be chosen again.
    input.value = '';
    if (!file) return;
    setOutcome({ text: `Saving ${file.name}…` });
    const summary = await uploadCsv(file);
    onUploaded(await readSheet());
    setOutcome({ text: `Saved ${summary}` });
  }

  return (
    <>
      <div class="buttons">
        <button onClick={() => downloadCsv(rater).catch(fail)}>Download CSV</button>
        <button onClick={() => chooser.current?.click()}>Upload CSV</button>
        <input ref={chooser} type="file" hidden onChange={(event) => upload(event.currentTarget).catch(fail)} />
      </div>
      <p role="alert" class={outcome?.failed ? 'alarm' : ''}>
        {outcome?.text}
      </p>
    </>
  );
}
