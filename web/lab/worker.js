// Trains off the main thread. The page imports this module, and starts it again as a worker.

import { trainer } from "./training.js";

/** @import { Settings, Trained } from "./training.js" */
/** @import { Shelves } from "./view.js" */

/**
 * Starts a worker. While it is busy, only the latest request waits.
 * @param {Shelves} shelves
 * @param {number} smallestGap
 * @param {(trained: Trained, isLatest: boolean) => void} onTrained
 * @param {() => void} onFailure
 */
export function startWorker(shelves, smallestGap, onTrained, onFailure) {
  const worker = new Worker(import.meta.url, { type: "module" });
  /** @type {Settings | null} */
  let waiting = null;
  let isBusy = false;

  function sendNext() {
    isBusy = waiting !== null;
    if (waiting) worker.postMessage(waiting);
    waiting = null;
  }

  worker.addEventListener("error", onFailure);
  worker.addEventListener("message", ({ data }) => {
    sendNext();
    onTrained(data, !isBusy);
  });
  worker.postMessage({ shelves, smallestGap });
  return {
    /** @param {Settings} settings */
    train(settings) {
      waiting = settings;
      if (!isBusy) sendNext();
    },
    stop: () => worker.terminate(),
  };
}

if ("WorkerGlobalScope" in globalThis) {
  /** @type {ReturnType<typeof trainer>} */
  let train;
  addEventListener("message", ({ data }) => {
    if (data.shelves) train = trainer(data.shelves, data.smallestGap);
    else postMessage(train(data));
  });
}
