import { basename, join } from "pathe";
import { deadlineSignal } from "../../platform/deadline.ts";
import { exists, listFolder, remove, stat } from "../../platform/files.ts";
import { git, type GitCall, GitError, gitList, GitTimeout } from "../../platform/git.ts";
import { withLock } from "../../platform/lock.ts";
import type { Repository } from "../../platform/repository.ts";
import { readState, writeState } from "../../platform/stored.ts";
import { worktreeCache } from "../places.ts";
import {
  findCorrections,
  ignoreOptions,
  nestedRepository,
  readSettings,
  type Settings,
  trackingStamp,
} from "./ignores.ts";
import { copyIndex, ensureStore, inStore, storeOf } from "./store.ts";
import { addFiles, dropEntries, hugeStamp, setEntries, standIn } from "./update.ts";

const MOST_NEW_FILES = 200_000;
/** Progress is saved after each batch, so a large import goes on in the next hook. */
const BATCH = 4000;
/** How long hooks leave a working tree alone after it proved too slow or too large to scan. */
const PAUSE = 10 * 60_000;

/** What the last scan left. `index` is never written again, so a killed scan cannot damage it. */
interface State {
  index: string;
  tree?: string;
  settings?: Settings;
  tracking?: string;
  /** Submodules and nested repositories, whose files are in the index like any others. */
  nested: string[];
  /** Tracked files that are missing. They may be ignored, and then no scan would report their return. */
  absent: string[];
  huge: Record<string, string>;
  /** The index is older than every file in it by enough that git need not read them again. */
  settled?: boolean;
  paused?: { readonly at: number; readonly why: string };
}

class Scan {
  readonly #folder: string;
  #state: State;
  #isDraft = false;
  #drafts = 0;

  constructor(readonly repository: Repository) {
    this.#folder = worktreeCache(repository);
    const state = readState<State>(join(this.#folder, "tree.json"));
    const isUsable = state && exists(join(this.#folder, state.index)) && exists(join(storeOf(repository), "HEAD"));
    this.#state = isUsable ? state : { ...this.#blank(), paused: state?.paused };
  }

  #blank(): State {
    return { index: "none", nested: [], absent: [], huge: {} };
  }

  get #index(): string {
    return join(this.#folder, this.#state.index);
  }

  get #store(): GitCall {
    return inStore(this.repository, this.#index, this.#state.settings?.values);
  }

  /** The store, with an index that is this process's alone. */
  #draft(): GitCall {
    if (!this.#isDraft) {
      const saved = this.#index;
      Object.assign(this.#state, { index: `index.${Date.now()}.${Deno.pid}.${this.#drafts++}`, settled: false });
      delete this.#state.tree;
      if (exists(saved)) copyIndex(saved, this.#index);
      this.#isDraft = true;
    }
    return this.#store;
  }

  #save(): void {
    writeState(join(this.#folder, "tree.json"), this.#state);
    if (!this.#isDraft) return;
    this.#isDraft = false;
    for (const { name } of listFolder(this.#folder)) {
      if (name.startsWith("index.") && name !== this.#state.index) remove(join(this.#folder, name));
    }
  }

  #pause(why: string): never {
    this.#state.paused = { at: Date.now(), why };
    this.#save();
    throw new GitError(why);
  }

  async #list(): Promise<[string[], string[]]> {
    const started = performance.now();
    try {
      return await Promise.all([
        gitList(["diff-files", "-z", "--name-status"], this.#store),
        gitList(["ls-files", "-z", "-o", ...ignoreOptions(this.repository)], this.#store),
      ]);
    } catch (error) {
      if (error instanceof GitTimeout && performance.now() - started > 5000) this.#pause(error.message);
      throw error;
    }
  }

  /** Brings the index up to date. Gives false if it met new nested repositories, and must look inside them. */
  async #pass(entered: Set<string>): Promise<boolean> {
    const { repository } = this;
    const state = this.#state;
    const correct = (): ReturnType<typeof findCorrections> => findCorrections(repository, this.#store, state.nested);
    const tracking = trackingStamp(repository, state.nested);
    const [[statuses, others], early] = await Promise.all([this.#list(), tracking !== state.tracking && correct()]);
    if (others.length > MOST_NEW_FILES) {
      this.#pause(`it has more than ${MOST_NEW_FILES} new files that are not ignored`);
    }

    const deleted: string[] = [];
    const changed = others.filter((path) => !path.endsWith("/"));
    for (let i = 0; i < statuses.length; i += 2) {
      const path = statuses[i + 1]!;
      if (statuses[i] === "D" && !path.includes("\uFFFD")) deleted.push(path);
      else if (!Object.hasOwn(state.huge, path) || state.huge[path] !== hugeStamp(repository.root, path)) {
        changed.push(path);
      }
    }
    const rulesMoved = deleted.length > 0 || changed.some((path) => basename(path) === ".gitignore");
    const corrections = early || (rulesMoved && await correct());
    const wanted = corrections ? corrections.add : state.absent;
    const returned = new Set(wanted.filter((path) => stat(join(repository.root, path), "keep")?.isDirectory === false));
    const dropped = new Set([...deleted, ...corrections ? corrections.drop : []]);
    const added = [...new Set([...changed, ...returned])].filter((path) => !dropped.has(path));
    const folders = others.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)).filter((path) =>
      !entered.has(path) && nestedRepository(repository, path) && listFolder(join(repository.root, path)).length > 1
    );

    if (dropped.size > 0) await dropEntries([...dropped], this.#draft());
    for (const path of dropped) delete state.huge[path];
    // Git looks inside a nested repository once the index has an entry there. The next pass drops this one.
    if (folders.length > 0) {
      await setEntries(folders.map((path) => standIn(`${path}/.tezgah-entry`, "")), this.#draft());
    }
    for (const path of folders) entered.add(path);
    state.nested = [...new Set([...corrections ? corrections.nested : state.nested, ...folders])];
    for (let done = 0; done < added.length; done += BATCH) {
      if (done > 0) {
        delete state.tracking;
        this.#save();
      }
      await addFiles(added.slice(done, done + BATCH), this.#draft(), state.huge);
    }
    const leaving = deleted.filter((path) => corrections && corrections.tracked.has(path));
    state.absent = [...wanted.filter((path) => !returned.has(path)), ...leaving];
    state.tracking = tracking;
    return folders.length === 0;
  }

  async run(): Promise<string> {
    const state = this.#state;
    const before = JSON.stringify(state);
    if (state.paused && deadlineSignal() && Math.abs(Date.now() - state.paused.at) < PAUSE) {
      throw new GitError(state.paused.why);
    }
    delete state.paused;
    const startedAt = Date.now();
    const settings = await readSettings(this.repository, state.settings);
    if (settings !== state.settings) Object.assign(state, { settings, tracking: undefined });
    if (state.index === "none") {
      ensureStore(this.repository);
      this.#draft();
      await (await import("./seed.ts")).seedIndex(this.repository, this.#index);
    }
    const entered = new Set<string>();
    while (!await this.#pass(entered));
    if (state.tree === undefined) state.tree = (await git(["write-tree", "--missing-ok"], this.#draft())).trim();
    else if (!state.settled) this.#settle(startedAt);
    if (JSON.stringify(state) !== before) this.#save();
    return state.tree;
  }

  /** Git rereads every file that is as new as the index. All were just found clean, so the index can be redated. */
  #settle(checkedAt: number): void {
    const time = new Date(checkedAt - 50);
    const written = stat(this.#index)?.mtime;
    if (!written || Math.floor(time.getTime() / 1000) <= Math.floor(written.getTime() / 1000)) return;
    Deno.utimeSync(this.#index, time, time);
    this.#state.settled = true;
  }
}

/** The id of the working tree's content: tracked files and untracked, unignored ones. Any error means unknown. */
export function takeTree(repository: Repository): Promise<string> {
  return withLock(join(worktreeCache(repository), "lock"), () => new Scan(repository).run());
}
