// Each mode's own screens.

import { guess } from "./guess.js";
import { pairs } from "./pairs.js";
import { words } from "./words.js";

export const MODES = { pairs, guess, words };
