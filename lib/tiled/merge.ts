// Merges solid cells into blocks: first into runs along each line, then equal runs of neighbouring lines. Working from
// runs, it needs no array over the whole map, whose chunks may lie far apart, and it leaves no joint in a level floor.

/** Cells of one kind, from place `from` of a line up to but not including `to`, in `lines` lines. */
export interface Block<Kind> {
  readonly kind: Kind;
  readonly line: number;
  readonly from: number;
  to: number;
  lines: number;
}

/** Joins the runs that meet at the borders of chunks, and splits those longer than `maxRun`. */
function wholeRuns<Kind>(runs: Block<Kind>[], maxRun: number): Block<Kind>[] {
  const whole: Block<Kind>[] = [];
  for (const run of runs.sort((a, b) => a.line - b.line || a.from - b.from)) {
    let last = whole.at(-1);
    if (last?.kind === run.kind && last.line === run.line && last.to === run.from) last.to = run.to;
    else {
      last = run;
      whole.push(run);
    }
    while (last.to - last.from > maxRun) {
      const rest: Block<Kind> = { ...last, from: last.from + maxRun };
      last.to = rest.from;
      last = rest;
      whole.push(rest);
    }
  }
  return whole;
}

/** The runs are used up. The blocks are in order of line, then place. */
export function mergeRuns<Kind>(runs: Block<Kind>[], maxRun: number, maxLines: number): Block<Kind>[] {
  /** The latest block to start at each place. */
  const latest = new Map<number, Block<Kind>>();
  return wholeRuns(runs, maxRun).filter((run) => {
    const above = latest.get(run.from);
    const continues =
      above?.kind === run.kind &&
      above.to === run.to &&
      above.line + above.lines === run.line &&
      above.lines < maxLines;
    if (continues) above.lines++;
    else latest.set(run.from, run);
    return !continues;
  });
}
