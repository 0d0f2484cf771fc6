import type { Link } from '../../text/pharaoh.js';

/** Beside a link first, then across its corners. */
const NEIGHBOURS = [-1, 0, 0, -1, 1, 0, 0, 1, -1, -1, -1, 1, 1, -1, 1, 1];

/**
 * Grow-diag-final-and (Koehn, Och and Marcu, 2003). `ofSource` has each source word's target word and `ofTarget` the
 * reverse, with -1 for none. The links come sorted.
 */
export function symmetrise(ofSource: number[], ofTarget: number[]): Link[] {
  const links: Link[] = [];
  const [sourceLinked, targetLinked] = [ofSource.map(() => false), ofTarget.map(() => false)];
  function add(source: number, target: number): void {
    links.push([source, target]);
    sourceLinked[source] = targetLinked[target] = true;
  }
  ofSource.forEach((target, source) => target >= 0 && ofTarget[target] === source && add(source, target));
  // A link that is added is itself grown from, in its turn.
  for (const [linkedSource, linkedTarget] of links) {
    for (let n = 0; n < NEIGHBOURS.length; n += 2) {
      const [source, target] = [linkedSource + NEIGHBOURS[n], linkedTarget + NEIGHBOURS[n + 1]];
      if (source < 0 || target < 0 || source >= ofSource.length || target >= ofTarget.length) continue;
      const proposed = ofSource[source] === target || ofTarget[target] === source;
      if (proposed && !(sourceLinked[source] && targetLinked[target])) add(source, target);
    }
  }
  function addIfBothFree(source: number, target: number): void {
    if (source >= 0 && target >= 0 && !sourceLinked[source] && !targetLinked[target]) add(source, target);
  }
  ofTarget.forEach((source, target) => addIfBothFree(source, target));
  ofSource.forEach((target, source) => addIfBothFree(source, target));
  return links.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
