// Small things that the browser remembers. It may refuse to, and nothing of the user's is lost if it does.

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
export function readNote(storage, name) {
  try {
    return window[storage].getItem(`coverstock ${name}`);
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name @param {string | null} value */
export function writeNote(storage, name, value) {
  try {
    if (value === null) window[storage].removeItem(`coverstock ${name}`);
    else window[storage].setItem(`coverstock ${name}`, value);
  } catch {
    // The store is full or forbidden.
  }
}
