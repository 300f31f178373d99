// The story as a file, or as a page of the site.

import { fromSite } from "../files.js";
import { story } from "./story.js";

/** @param {import("../host.js").Hosted<import("./view.js").Story>} host */
export default function show({ data, parentElement }) {
  /** @param {string} page */
  const filesOf = (page) => fromSite(data.pages[page].replace(/[^/]*$/, ""));
  parentElement.append(story(data, { filesOf }));
}
