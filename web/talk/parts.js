// What the slides' own scripts, in engine/views/talk/web/, take from web/.

import { mountFigure, nudgeSlider } from "./figures.js";
import { numberPrintedPages, typeSizes } from "./pages.js";
import { presenterWindow } from "./presenter.js";
import { tabOf } from "./tab.js";

export default { mountFigure, nudgeSlider, numberPrintedPages, presenterWindow, tabOf, typeSizes };
