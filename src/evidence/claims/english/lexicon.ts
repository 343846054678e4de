import { wordClass } from "../words.ts";

export const CONJUNCTIONS = wordClass(`and but so because although though while whereas however which if when whenever
  once unless until provided so-that then except since`);
export const CONDITIONS = wordClass("if when whenever once unless until provided so-that");

export const BE = wordClass("is are am was were be been being remain remains stay stays look looks looking");
export const FINITE = wordClass("is are was were has have had do does did now no-longer");
export const AUXILIARIES = wordClass(`is are am was were be been being has have had do does did remain remains stay
  stays look looks looking come comes came back went go goes turned ran run runs continue continues exits exited executes executed got keep keeps`);
const ADVERB_LIST = `now still again also all both each already just fully completely finally indeed actually definitely
  successfully correctly properly cleanly locally consistently reliably currently officially entirely too really
  manually perfectly fine well smoothly normally not no-longer never 100 unchanged unmodified twice today anyway everywhere offline regardless even therefore here end-to-end <tick> <cross> always`;
export const ADVERBS = wordClass(ADVERB_LIST);
const PREPOSITION_LIST = `in on for with without at of from to by after before under across against via using as
  including per within into over between through during despite inside around about behind throughout <which>`;
export const PREPOSITIONS = wordClass(PREPOSITION_LIST);
export const DETERMINERS = wordClass(`the a an this that these those my your our its their every any some another`);
export const PRONOUNS = wordClass("it they this that these those them both all everything each rest others one ones");
export const SPEAKERS = wordClass("i we");

export const NEGATIONS = wordClass("not never no none neither nor nothing no-longer hardly");
export const PARTIAL = wordClass(`partly partially half halfway mostly almost nearly most some only barely largely
  sometimes occasionally usually few several so-far yet`);
export const PAST = wordClass(`before previously earlier originally initially formerly yesterday ago prior upstream
  baseline old previous original`);

/** These make the rest of their own clause unreal. */
export const MODALS = wordClass(`should would will may might could must can shall ought need needs want wants wanted
  getting keeping trying tried attempted supposed meant how what why where seems seem seemed appears appear likely unlikely`);
/** These also reach into the clauses that are listed after them. */
export const EMBEDDERS = wordClass(`whether ensure ensures ensuring think thought believe expect expects hope assume
  assumes assumed suspect guess hunch theory doubt probably hopefully maybe perhaps possibly presumably apparently supposedly
  reportedly allegedly sure certain confident say says said saying claims claimed claim claiming states stated mentions
  mentioned wrote told tells according asked asks requires require suppose imagine e.g goal aim ideally unclear
  verifies asserts means know guarantee promise promises consider considers considered treats marks marked
  commented replied insists called declared reads state verifying asserting`);
export const REPORTING = wordClass("says said reports reported shows showed prints printed indicates");
export const BASE_VERBS = wordClass(`run rerun check verify confirm get make fix keep let please try see be have add
  update finish implement resolve wait tell mark report write prove show ask leave merge push review use call address
  validate pass complete work open start look investigate`);
export const QUESTION_OPENERS = wordClass(`do does did is are was were has have can could should would will shall want
  which what why how where who any anything`);
export const FORWARD_LABELS = wordClass(`next todo to-do todos plan plans planned criteria goal goals objective
  objectives requirements requirement expected expectation expectations option options proposal proposed remaining
  outstanding pending example examples checklist steps step prerequisites preconditions before previously hypothesis
  usage target unverified untested recommendation recommendations suggested suggestion rules conditions scenario flow`);

export const PASSES = wordClass("pass passes passed passing succeed succeeds succeeded succeeding");
export const HEALTHY = wordClass(`green clean cleanly ok okay successful successfully success happy good fine clear
  satisfied quiet healthy silent spotless <tick>`);
export const FAILS = wordClass(`fail fails failed failing red broken breaks broke erroring flaky flakes timeout crashes
  hangs complains complaining <cross>`);
export const FAULTS = wordClass(`errors error failures failure failed failing fail fails issues problems warnings
  violations regressions findings complaints vulnerabilities leaks offenses diagnostics broken broke`);
/** Nouns that may follow the name of a check without changing the subject: "the lint step". */
export const CHECK_PARTS = wordClass(`run runs step steps job jobs stage results result output command check status
  files file hook hooks gate gates task script target workflow examples verification`);
export const CHECK_MODIFIERS = wordClass(`all the both quality required status local pr automated static other remaining
  relevant these those my our your project repo final every of same usual standard pre-merge pre-push github verification`);

export const FINISHED = wordClass(
  "done complete completed finished implemented finalized finalised accomplished delivered all-set",
);
export const MENDED = wordClass(`fixed resolved solved corrected repaired addressed patched eliminated remedied
  rectified squashed handled sorted plugged cured mended restored unblocked closed`);
export const MENDS = wordClass("fixes resolves solves corrects repairs addresses eliminates cures completes finishes");
/** Ordinary verbs that mend only when their object is a problem. */
export const REMOVES = wordClass("stops stopped removes prevents closes");
export const WORKS = wordClass("works work worked working functional operational functioning");
export const RIGHTLY = wordClass("correctly properly successfully flawlessly perfectly");
export const RIGHT = wordClass("correct expected right valid accurate proper intended");
export const VERIFIED = wordClass("verified tested validated confirmed");

export const PROBLEMS = wordClass(
  `hole gap loophole injection xss outage bottleneck breakage n+1 nan blocker bug bugs issue issues problem problems error errors crash crashes crashing failure
  failures regression regressions leak leaks leaking race deadlock deadlocks conflict conflicts warning warnings timeout
  timeouts flakiness flake flaky flicker flickers flickering hang hangs hanging vulnerability vulnerabilities typo typos
  exception exceptions defects defect glitch mismatch comments feedback findings concerns threads duplicate duplicates
  duplication condition overflow loop panic panics segfault segfaults fail fails failing throws throw throwing raises
  breaks break broken freezes freeze stalls stuck lag wrong incorrect stale occurs occur happens happen reproduces
  reproducible reproduce loses lose lost drops corrupts corruption complains off-by-one 500s 500 404 404s slowdown
  cause violations overlaps overflows twice npe`,
);
export const WORK_NOUNS = wordClass(`fix fixes change changes patch feature features implementation work task tasks
  migration refactor refactoring pr branch code everything it this that all solution update upgrade endpoint script
  integration port rewrite request thing`);
/** Things that finish, or are ready, without the code work being done. */
export const CHORES = wordClass(
  `reading looking searching investigating reviewing analyzing analysing exploring scanning
  checking going thinking planning researching downloading installing cloning read search investigation review analysis
  exploration scan audit research download downloads install installation clone fetch pull push commit plan plans
  planning draft proposal outline diagnosis triage assessment comparison backup indexing agent subagent researcher you user
  discussion inventory survey rebase stash checkout reproduction repro notes`,
);

/** What code stops doing by design, where no fault ends. */
export const DESIGN_VERBS = wordClass(`use uses used need needs needed depend depends import imports imported include
  includes contain contains call calls called take takes require requires required support supports supported log logs
  logged exists exist applies apply relevant necessary maintained accept accepts expose exposes exported exports rely
  relies reference references referenced has have a an the in part available valid true the ship ships live lives
  mention mentions list lists set sets read reads store stores installed recommended tracked active there deprecated
  extends inherits wraps delegates documented derived generated configurable optional defined declared`);
/** What code is meant to do, so that ceasing to is a new fault. */
export const SERVES = wordClass(
  `load loads loaded start starts started boot boots render renders open opens run runs ran
  sign connect connects respond responds sync syncs display displays show shows save saves parse parses applies up
  compile compiles build builds match matches reach reaches reachable find finds launch launches install installs`,
);
/** Parts of a code base, which are "gone" by an edit and not by a fix. */
export const ARTEFACTS = wordClass(
  `<code> file files folder directory branch branches flag option helper function method
  class module dependency import imports code shim wrapper column table field script config stash commit commits data
  it they worktree`,
);
/** Things that pass, or are clean or green, in a sense that has nothing to do with a result. */
export const NO_VERDICT = wordClass(`tree directory branch diff status history repo repository checkout worktree code
  design approach api time hours days minutes deadline button badge icon color colour text background line bar banner dot
  label light indicator i we you argument arguments value values parameter parameters first second final cause reason`);
