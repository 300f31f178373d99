// The story in the app. Python turns its pages, and sends the files of its tools.

import { withFiles } from "../app/with-files.js";
import { story } from "./story.js";

/** @import { Host } from "../app/with-files.js" */
/** @import { Story } from "./view.js" */

/** @type {Host} The app calls again on every rerun, and listens to its latest call. */
let latest;

const mount = withFiles((/** @type {Story} */ view, load) => {
  const turnTo = (/** @type {string} */ page) => latest.setTriggerValue("page", page);
  return { element: story(view, { filesOf: () => load, turnTo }) };
});

/** @param {Host} host */
export default function show(host) {
  latest = host;
  return mount(host);
}
