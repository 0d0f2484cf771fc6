import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { join } from 'node:path';
import { KINDS } from './kinds.js';
import { durationsIn } from './observer.js';
import type { Fault } from './plan.js';
import { STEPS } from './recipe.js';
import { withServices } from './services.js';
import { lossesIn } from './step-log.js';
import { runTrial } from './trial.js';
import type { Disturber, Trial } from './trial.js';

const MOST_RUNS = 30;

export interface Campaign {
  struck: (Fault & { run: number; evidence: string })[];
  /** Faults that were made but hit nothing, as when their attempt had just ended. Each was made again. */
  missed: number;
  /** The disturbed runs. */
  trials: Trial[];
}

/** Makes an undisturbed run, and then disturbed ones until every fault has struck. Throws if a check fails. */
export function runCampaign(folder: string, plan: Fault[], outageMs: number): Promise<Campaign> {
  return withServices(folder, async (services) => {
    const calm = await runTrial(services, join(folder, 'calm'));
    check(calm, calm);
    let durations = await durationsIn(services.client, calm.run);
    const campaign: Campaign = { struck: [], missed: 0, trials: [] };
    const waiting = new Set(structuredClone(plan));

    const disturb: Disturber = async (attempt, machine, step) => {
      const { activity, started } = attempt;
      const reached = activity === 'train' ? step / STEPS : (Date.now() - started) / durations[activity];
      const fault = [...waiting].find((fault) => fault.activity === activity && fault.moment <= reached);
      if (!fault) return false;
      const evidence = (await KINDS[fault.kind].strike({ ...services, attempt, machine, outageMs }))?.split('\n')[0];
      console.error(`${fault.kind} in ${activity}: ${evidence ?? 'missed'}`);
      if (evidence === undefined) campaign.missed++;
      else campaign.struck.push({ ...fault, run: campaign.trials.length + 1, evidence });
      if (evidence !== undefined) waiting.delete(fault);
      return true;
    };

    while (waiting.size > 0) {
      const run = campaign.trials.length + 1;
      ok(run <= MOST_RUNS, `these faults never struck: ${JSON.stringify([...waiting])}`);
      console.error(`Run ${run}, with ${waiting.size} faults to go`);
      const trial = await runTrial(services, join(folder, `run${run}`), disturb);
      check(trial, calm);
      campaign.trials.push(trial);
      durations = await durationsIn(services.client, trial.run);
      // Its activity was over too soon, or passed during another fault.
      for (const fault of waiting) fault.moment *= 0.5;
    }
    return campaign;
  });
}

function check({ run, outcome, steps, strays }: Trial, calm: Trial): void {
  deepStrictEqual(outcome, calm.outcome);
  deepStrictEqual(strays, [], `${run} left stray processes: ${strays.join('; ')}`);
  strictEqual(new Set(steps.map(({ step }) => step)).size, STEPS, `${run} did not log every update`);
  ok(
    steps.some(({ step, saved }) => saved && step < STEPS),
    `${run} made no checkpoint before its end`,
  );
  strictEqual(lossesIn(steps).checkpoints, 0, `${run} lost more training than that since its last checkpoint`);
}
