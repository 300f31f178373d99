// The lab as a page of the app.

import { withFiles } from "../app/with-files.js";
import { lab } from "./lab.js";

export default withFiles(lab);
