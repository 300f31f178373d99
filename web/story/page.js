// The story as a file, or as a page of the site.

import { fromSite } from "../files.js";
import { story } from "./story.js";

/** @param {import("../host.js").Hosted<import("./view.js").Story>} host */
export default function show({ data, parentElement }) {
  const folderOfTheModel = data.pages.date?.replace(/[^/]*$/, "");
  /** @type {import("../files.js").Load} */
  const load = (name) => fromSite(data.files.includes(name) ? "" : folderOfTheModel)(name);
  parentElement.append(story(data, { load }));
}
