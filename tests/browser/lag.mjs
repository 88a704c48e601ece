// Makes the studio answer late, as on a busy machine. With LAG set to a seed, a race that would fail a test once in
// many runs fails it in one or two. With 0, every pause is the longest.

/** Runs in the page before its own script. @param {number} seed */
export function lag(seed) {
  const MOST_MS = 120;
  let last = seed;
  function pause() {
    last = (Math.imul(last, 1664525) + 1013904223) >>> 0;
    const share = seed === 0 ? 1 : (last / 2 ** 32) ** 2;
    return new Promise((resolve) => setTimeout(resolve, MOST_MS * share));
  }

  const fetchNow = window.fetch;
  window.fetch = async (...args) => {
    await pause();
    const reply = await fetchNow(...args);
    await pause();
    return reply;
  };

  // The harness may have put its own class in between, which has to hear of a message at once.
  const base = Object.getPrototypeOf(Worker);
  const { prototype } = base === EventTarget ? Worker : base;
  // A worker's messages are never out of order.
  const postNow = prototype.postMessage;
  let posted = Promise.resolve();
  prototype.postMessage = function (...args) {
    posted = posted.then(pause).then(() => postNow.apply(this, args));
  };
}
