// Words as a page of the app.

import { withFiles } from "../app/with-files.js";
import { words } from "./words.js";

export default withFiles(words);
