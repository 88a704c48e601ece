// Has the browser keep the whole site, once the first screen no longer needs the network.

/** @import {EngineLink} from "./engine.js" */

/** How long after the engine has started. */
const DELAY_MS = 2000;

/** @param {EngineLink} engine */
export function keepOffline(engine) {
  let hasAsked = false;
  // A page that is not served securely has no service workers, and a private window may refuse one. Both work online.
  const ask = () => navigator.serviceWorker?.register("offline.js").catch(() => {});
  engine.listeners.push({
    ondone() {
      if (!hasAsked) setTimeout(ask, DELAY_MS);
      hasAsked = true;
    },
  });
}
