// Each mode's own screens.

import { guess } from "./guess.js";
import { lives } from "./lives.js";
import { pairs } from "./pairs.js";
import { words } from "./words.js";

export const MODES = { pairs, lives, guess, words };
