// Keeping work that waits on the server from overlapping itself.

/**
 * Wraps `job` so that one run goes at a time, and calls during a run come to one more run after it.
 * It is for questions, whose newest answer is the one wanted.
 * @param {() => Promise<void>} job
 * @returns {() => Promise<void>}
 */
export function latest(job) {
  /** @type {Promise<void>} */
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  return () => {
    waiting ??= running.then(() => {
      waiting = null;
      return job();
    });
    running = waiting.catch(() => {});
    return waiting;
  };
}

/**
 * Wraps `job` so that a call during a run joins that run. It is for commands, which must not be carried out twice.
 * @template {unknown[]} Args
 * @template T
 * @param {(...args: Args) => Promise<T>} job
 * @param {() => void} [onjoin] For a job whose second call may bring something else, which must not be lost in silence.
 * @returns {(...args: Args) => Promise<T>}
 */
export function alone(job, onjoin) {
  /** @type {Promise<T> | null} */
  let running = null;
  return (...args) => {
    if (running) onjoin?.();
    running ??= job(...args).finally(() => {
      running = null;
    });
    return running;
  };
}

/** Jobs that run one at a time, in the order in which they were asked for. It is for changes, none of which may be lost. */
export class Queue {
  /** @type {Promise<unknown>} */
  last = Promise.resolve();

  /** @template T @param {() => Promise<T>} job */
  add(job) {
    const turn = this.last.then(job);
    this.last = turn.catch(() => {});
    return turn;
  }

  /** Resolves once no job is left. */
  async settled() {
    for (let waited = null; waited !== this.last;) {
      waited = this.last;
      await waited;
    }
  }
}
