// Carries the page's requests to the engine's worker, in place of HTTP.

/** @import {EngineLink} from "./engine.js" */
import { carryBy, problemsOf } from "../../src/studio/page/lib/api.js";
import { explained } from "./engine.js";

/** How far out of sight a lazy picture is made. */
const MARGIN = "600px";

/** What the first screen asks, besides its covers. */
const FIRST_QUESTIONS = ["deck", "choices"];

/** A reply that was made when the site was built, so that the first screen waits for no engine, game or font. @param {string} name */
function readyMade(name) {
  const address = new URL(`../../replies/${name}.json`, import.meta.url);
  return fetch(address).catch(() => Promise.reject(explained({ cause: "download", detail: name })));
}

/** @param {EngineLink} engine */
export function carryTo(engine) {
  /** The route that each image shows or is waiting for. @type {WeakMap<Element, string>} */
  const routes = new WeakMap();

  /** @param {HTMLImageElement} image */
  async function load(image) {
    const address = routes.get(image) ?? "";
    const isWanted = () => routes.get(image) === address;
    const answer = await engine
      .send({ do: "answer", address, asPicture: true }, isWanted)
      .catch((error) => void problemsOf(error));
    if (!isWanted()) return;
    if (answer?.picture) {
      image.src = answer.picture;
    } else {
      routes.delete(image);
      image.dispatchEvent(new Event("error"));
    }
  }

  const watcher = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (!isIntersecting || !(target instanceof HTMLImageElement)) continue;
      watcher.unobserve(target);
      load(target);
    }
  }, /** @type {IntersectionObserverInit} */ ({ scrollMargin: MARGIN }));

  carryBy({
    async send(address, body) {
      if (address === "cover" && typeof body === "string") return readyMade(`cover-${JSON.parse(body).name}`);
      if (FIRST_QUESTIONS.includes(address) && engine.isBlank) return readyMade(address);
      const answer = await engine.send({ do: "answer", address, body });
      const headers = { "Content-Type": answer?.mediaType ?? "" };
      return new Response(answer?.bytes, { status: answer?.status, headers });
    },
    showPicture(image, route) {
      if (routes.get(image) === route) return;
      routes.set(image, route);
      if (image.loading === "lazy") watcher.observe(image);
      else load(image);
    },
  });
}
