import type { Found } from "../find.ts";
import { namesOf, parseTrailer } from "../trailer.ts";
import type { Reading } from "./reading.ts";
import type { Scene } from "./scene.ts";
import { impostorIn } from "./trust.ts";
import { isWhole, viewOf } from "./view.ts";

/** Reads a check that ran under `tezgah check`, which shows only part of the output and then gives its own verdict. */
export function readTrailer(scene: Scene, found: Found): Reading | undefined {
  const wrapper = found.run.wrappers.find(({ program }) => program === "tezgah");
  if (!wrapper) return undefined;
  const { line } = scene;
  const { label, command } = namesOf(found.check);
  // The shell expands globs and variables before tezgah sees them.
  const isExpanded = /[*?[\uFFFC]/.test(found.check.command);
  const isMine = (names: { label: string; command: string }): boolean =>
    names.label === label &&
    (isExpanded ? names.command.split(" ")[0] === command.split(" ")[0] : names.command === command);
  const isWrapped = ({ run }: Found): boolean => run.wrappers.some(({ program }) => program === "tezgah");
  const alike = scene.found.filter((other) => isWrapped(other) && isMine(namesOf(other.check)));
  const trailers = scene.lines.flatMap((text) => parseTrailer(text) ?? []).filter(isMine);
  const streams = scene.streams(line);
  const last = line.runs.findLast((run) => run.wrappers.includes(wrapper))!;
  const views = streams.routes(last.stdout).map((route) => viewOf(route, scene.extent, true));
  const isLast = alike.length === 1
    ? views.some((view) => (view.end || scene.extent.cut) && view.ordered)
    : trailers.length === alike.length && views.some(isWhole);
  const trailer = trailers.at(alike.indexOf(found) - alike.length);
  const impostor = impostorIn(line, {
    streams,
    isCheck: (run) =>
      run.wrappers.some(({ program }) => program === "tezgah") || scene.found.some((each) => each.run === run),
    speaks: (text) => text.includes("tezgah:"),
  });
  const doubt = impostor
    ? `the output could have come from ${impostor.program}`
    : isLast
    ? undefined
    : "tezgah's own verdict was cut off";
  const trusted = doubt ? undefined : trailer;
  return {
    doubt,
    gap: trailer && "tezgah's own verdict was cut off",
    failed: trusted?.result === "fail",
    contradicts: trusted?.result === "fail",
    passed: trusted?.result === "pass",
    empty: trailer?.result === "unknown" ? trailer.reason ?? "tezgah could not tell" : undefined,
    started: trusted !== undefined && trusted.result !== "unknown",
    ran: trusted?.result === "pass",
    whole: false,
    counts: trusted?.counts,
  };
}
