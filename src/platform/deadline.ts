let deadline = Infinity;

/** Limits the slow steps from now on. A host kills a hook that overruns, and with it the answer. */
export function setDeadline(milliseconds: number): void {
  deadline = performance.now() + milliseconds;
}

/** Aborts at the deadline. (`setTimeout` would cost a hook 5 ms, as it loads Node's timers.) */
export function deadlineSignal(): AbortSignal | undefined {
  return deadline === Infinity ? undefined : AbortSignal.timeout(Math.max(1, Math.ceil(deadline - performance.now())));
}
