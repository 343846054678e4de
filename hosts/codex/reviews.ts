// Codex files its review of a hook under the hook's position, so moving a hook loses the user's trust in it.
import { getNodeValue } from "jsonc-parser";
import { realPath } from "../../src/platform/paths.ts";
import { OWN_HOOK } from "../../src/platform/self.ts";
import { hooksPart } from "../../src/setup/parts/hooks.ts";
import { canonical, nodeAt, rootOf } from "../../src/setup/parts/json-edit.ts";
import type { Part } from "../../src/setup/parts/part.ts";
import { listOf, objectOf, type Payload, textOf } from "../payload.ts";
import { reviewsIn, withKeys } from "./config.ts";

const KEY = /^(.*)(:\w+:\d+:\d+)$/s;

interface Handler {
  /** The end of its key, such as `:pre_tool_use:1:0`. */
  readonly position: string;
  readonly hash: string;
  readonly isOwn: boolean;
}

export function isOwn(handler: unknown): boolean {
  return OWN_HOOK.test(textOf(objectOf(handler).command) ?? "");
}

/** Codex's hash of a hook. It serves only to recognise a review: what is trusted is the hash that Codex itself gives. */
function hashOfHook(event: string, { matcher }: Payload, handler: unknown): string {
  const hooks = [{ async: false, timeout: 600, ...objectOf(handler) }];
  // Importing it would cost every `tezgah status` more than the rest of this file does.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return `sha256:${createHash("sha256").update(canonical({ event_name: event, matcher, hooks })).digest("hex")}`;
}

function handlersIn(text: string, file: string): Handler[] {
  const events = nodeAt(rootOf(text, file), ["hooks"]);
  return Object.entries(objectOf(events && getNodeValue(events))).flatMap(([name, groups]) => {
    const event = name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    return listOf(groups).map(objectOf).flatMap((group, i) =>
      listOf(group.hooks).map((handler, j) => (
        { position: `:${event}:${i}:${j}`, hash: hashOfHook(event, group, handler), isOwn: isOwn(handler) }
      ))
    );
  });
}

/** Like any hooks part, but an outdated group is renewed where it stands, so that the user's later ones do not move. */
export function steadyHooksPart(file: string, entries: Readonly<Record<string, object>>): Part {
  const part = hooksPart(file, entries);
  const renew = (text: string, [event, entry]: [string, object]): string => {
    const group = nodeAt(rootOf(text, file), ["hooks", event])?.children?.slice(0, -1).find((node) => {
      const handlers = listOf(objectOf(getNodeValue(node)).hooks);
      return handlers.length === 1 && isOwn(handlers[0]);
    });
    if (!group || canonical(getNodeValue(group)) === canonical(entry)) return text;
    return text.slice(0, group.offset) + JSON.stringify(entry) + text.slice(group.offset + group.length);
  };
  return { ...part, add: (text) => part.add(Object.entries(entries).reduce(renew, text)) };
}

/**
 * Adds nothing. Removing it takes out the reviews of tezgah's hooks, whoever wrote them, and lets those of the user's
 * hooks follow them to where they will be once `hooks` is removed from `hooksText`.
 */
export function reviewsPart(file: string, hooks: Part, hooksText: string): Part {
  const remove = (text: string): string => {
    const now = handlersIn(hooksText, hooks.file);
    const theirs = now.filter(({ isOwn }) => !isOwn);
    const later = handlersIn(hooks.remove(hooksText), hooks.file);
    const known = [...now, ...handlersIn(hooks.add(""), hooks.file)];
    const reviews = reviewsIn(text, file);
    const placed = Object.entries(reviews).flatMap(([key, { trusted_hash: hash }]) => {
      const [, path, position] = key.match(KEY) ?? [];
      return path && realPath(path) === realPath(hooks.file) ? { key, path, position, hash } : [];
    });
    const moves = new Map<string, string | undefined>();
    for (const { key, position, hash } of placed) {
      // The hash comes first, since the user may have reordered or deleted hooks since the review.
      const handler = known.find((each) => each.hash === hash) ?? now.find((each) => each.position === position);
      if (handler?.isOwn) moves.set(key, undefined);
    }
    for (const [i, { position }] of theirs.entries()) {
      for (const { key, path } of placed.filter((each) => each.position === position && !moves.has(each.key))) {
        const to = path + later[i]!.position;
        const isTaken = reviews[to] && !moves.has(to);
        // What is in the way is out of date, unless an interrupted uninstall has already moved it there.
        if (to !== key && !(isTaken && reviews[to]!.trusted_hash === theirs[i]!.hash)) {
          if (isTaken) moves.set(to, undefined);
          moves.set(key, to);
        }
      }
    }
    return withKeys(text, file, moves);
  };
  return { file, label: "hook reviews", onlyRemoves: true, add: (text) => text, remove };
}
