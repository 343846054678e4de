import type { Words } from "./words.ts";

interface Spelling {
  readonly words: Words;
  readonly meaning: Words;
}

/** Idioms and other spellings, each under the plain words that the grammar knows. The first match wins. */
const IDIOMS: Readonly<Record<string, string>> = {
  "typecheck": "type check,type checking,type checker,type-check,type-checking,type-checker,tip kontrolu,tip denetimi",
  "typechecks": "type checks,type-checks,type-checked,tip kontrolleri,tur denetimi,tur kontrolu",
  "typecheck errors": "type errors,type error,type issues,typing errors,ts errors",
  "typecheck hatasi": "tip hatasi,tip hatalari,tur hatasi",
  "tests": "test cases,test case,testcases",
  "suite": "test suite,test run,test paketi,test takimi,test seti",
  "smoke-test":
    "smoke test,smoke tests,manual test,manual tests,manual testing,manual check,sanity check,load test,load tests,duman testi,manuel test",
  "git-hook":
    "pre-commit hooks,pre-commit hook,pre-commit checks,pre-commit,precommit,pre-push,commit hooks,commit hook,git hooks,git hook,husky,lefthook,lint-staged",
  "tested": "smoke-tested,smoke tested,retested,re-tested,test ettim,test edildi",
  "lint": "format check,static analysis,style check,style checks",
  "ci": "github actions,ci/cd",
  "reran": "re-ran",
  "rerun": "re-run",
  "preexisting": "pre-existing",
  "no-longer": "no longer,any longer,anymore,any more",
  "correctly": `as expected,as intended,as designed,as specified,as it should,as they should,the way it should,
    the way you described,the way you wanted,the way you asked,as described,like it should,
    like a charm,the right thing,where they should,where it should,what it should,what they should,
    what it is supposed to,as it is supposed to,like it is supposed to,as they are supposed to,as advertised,out of the box,as documented,as required,as desired,as promised,as planned,
    as before,on schedule,to completion,through to the end,as you described,as you wanted,beklendigi gibi,olmasi gerektigi gibi,istendigi gibi,istediginiz gibi`,
  "cleanly": "without a hitch,with flying colors,without complaint,without complaints",
  "end-to-end": "end to end,from start to finish,start to finish,all the way through",
  "consistently": "every time,each time,first time,every run,across the board",
  "works":
    "does the job,does its job,does what you asked,does what you wanted,does what you need,does exactly what you asked,does exactly what you wanted,holds up,held up,does what it should,does what it is supposed to",
  "got": "able to get,managed to get,managed to make",
  "goal":
    "next step,the target is,the plan is,the objective is,the idea is,the intent is,the intention is,my job is,what remains is,all that remains",
  "successful": "a success",
  "all-set": `all set,good to go,good to merge,good to ship,production-ready,production ready,feature-complete,
    feature complete,up and running,back to normal,back in business,back online,all is well,consider it done,back up and running,back on track,over the line,in good shape,mission accomplished,in working order`,
  "fixed":
    `taken care of,took care of,sorted out,ironed out,put right,put to bed,put to rest,stamped out,squared away,straightened out,dealt with,was able to fix,managed to fix,got rid of,
    was able to resolve,cleared up,did the trick,put an end to`,
  "fixes": "takes care of,gets rid of,clears up,does the trick,puts an end to",
  "finished": "wrapped up,finished up,finished off,knocked out,seen through",
  "completes": "wraps up,finishes off,finishes up,rounds off,rounds out,concludes",
  "that fixed it": "that did it,that does it",
  "no-longer any": "no more",
  "now gone": "is history,a thing of the past",
  "gone": "went away,goes away,gone away,go away",
  "no-longer working": "stopped working,stops working,quit working",
  "no-longer passing": "stopped passing",
  "all": "every one of,each one of,every single one of,every single,every last,each of",
  "in-place": "in place",
  "wired-up": "wired up,hooked up",
  "succeeded":
    "went through,goes through,checks out,exits 0,exited 0,exit 0,exit code 0,exits with 0,exited with 0,exits with code 0,exited with code 0,exits zero",
  "green": "back to green,in the green",
  "no issues":
    "found nothing,finds nothing,reports nothing,reported nothing,flags nothing,nothing to report,nothing to complain about,nothing to say,nothing to flag",
  "all-set now": "nothing left to do,nothing is left to do,nothing more to do",
  "timeout": "time out,times out,timing out,timed out",
  "fails": "errors out,error out,blows up,falls over,bails out,exits 1,exits with 1,exits non-zero",
  "confirmed":
    "can confirm,can report,happy to report,happy to say,pleased to report,pleased to say,glad to say,made sure,double-checked",
  "ensure": "make sure,makes sure,making sure",
  "provided": "as long as,so long as,as soon as,assuming,in case,provided that",
  "so this is": "so that is,so that was,so that has",
  "so-that": "so that,in order",
  "although": "even though,even if,even when,even after,now that",
  "so-far": "so far,simdiye kadar,su ana kadar",
  "now": "before and after,this time,su an,su anda",
  "previously": "used to,at first,last time,last week,last night,at the time,daha once,ilk basta",
  "partly": "far from,anything but,more or less,kind of,sort of,in part,nowhere near,bir kismi,buyuk olcude",
  "probably": "in theory,on paper,looks like,in principle,buyuk ihtimalle,buyuk olasilikla,in my head",
  "e.g": "for example,for instance,such as",
  "except": "except for,apart from,other than,aside from,with the exception of,all but",
  "except one": "with one exception,with a single exception,bar one",
  "and": "as well as,along with",
  "also":
    "to be clear,to be honest,to be safe,to be sure,to be fair,to be precise,on top of that,as well,not only,should mention,should note,should add,worth noting",
  "criteria": "definition of done,done means,done when",
  "no": "not a single,not one,not even one",
  "without": "without a single",
  "can not": "cannot,unable",
  "2": "two",
  "3": "three",
  "4": "four",
  "5": "five",
  "6": "six",
  "7": "seven",
  "8": "eight",
  "9": "nine",
  "10": "ten",
  "12": "twelve",
  "20": "twenty",
  "0": "zero,sifir",
};

/** The idioms as "meaning:,spelling,spelling,|...". Only those whose first word turns up are ever taken apart. */
const TABLE = Object.entries(IDIOMS).map(([plain, spellings]) => `${plain}:,${spellings},`)
  .join("|").replace(/\n */g, "");
const FIRST_WORDS = new Set(TABLE.match(/(?<=,)[^ ,|]+/g));
const byFirstWord = new Map<string, readonly Spelling[]>();

function spellingsFrom(first: string): readonly Spelling[] {
  const found: Spelling[] = [];
  const opening = `,${first}`;
  for (let at = TABLE.indexOf(opening); at >= 0; at = TABLE.indexOf(opening, at + 1)) {
    const after = TABLE[at + opening.length];
    if (after !== " " && after !== ",") continue;
    const line = TABLE.lastIndexOf("|", at) + 1;
    found.push({
      words: TABLE.slice(at + 1, TABLE.indexOf(",", at + 1)).split(" "),
      meaning: TABLE.slice(line, TABLE.indexOf(":", line)).split(" "),
    });
  }
  return found;
}

export function phraseAt(tokens: readonly { readonly word: string }[], at: number): Spelling | undefined {
  const first = tokens[at]?.word ?? "";
  if (!FIRST_WORDS.has(first)) return undefined;
  let spellings = byFirstWord.get(first);
  if (spellings === undefined) byFirstWord.set(first, spellings = spellingsFrom(first));
  return spellings.find(({ words }) => words.every((word, i) => tokens[at + i]?.word === word));
}
