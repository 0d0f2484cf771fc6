/** In seconds. */
export interface SaveCosts {
  /** Of the last two saves. */
  recent: number[];
  total: number;
}

export const NO_SAVES: SaveCosts = { recent: [], total: 0 };

/** Training for 60 times as long as a save takes keeps saving under 2% of the time. */
const SPACING = 60;
const SHORTEST_SECONDS = 60;
/** Until saving has taken this long in all, every validation is saved, so that a short training shows each at once. */
const FREE_SECONDS = 2;

export function afterSave({ recent, total }: SaveCosts, seconds: number): SaveCosts {
  return { recent: [...recent.slice(-1), seconds], total: total + seconds };
}

/** It goes by the quicker of the last two saves, so that one stalled save does not put off the next for an hour. */
export function isSaveDue({ recent, total }: SaveCosts, secondsSinceSave: number, validated: boolean): boolean {
  const affordable = recent.length === 0 || secondsSinceSave >= SPACING * Math.min(...recent);
  return validated ? affordable || total < FREE_SECONDS : affordable && secondsSinceSave >= SHORTEST_SECONDS;
}
