// The text box in the app. It tells Python its text, for the full blend to read.

import { withFiles } from "../app/with-files.js";
import { box } from "./box.js";

/** @import { AppBox } from "./view.js" */

export default withFiles((/** @type {AppBox} */ view, load, tell) => {
  /** @param {string} text */
  const onPause = (text) => tell("text", text);
  const drawn = box(view.box, { load, ownsAddress: true, wordsPage: view.words_page, onPause });
  if (view.text !== null && view.text !== drawn.text()) drawn.setText(view.text);
  else if (location.hash) onPause(drawn.text());
  return {
    ...drawn,
    /** @param {AppBox} latest */
    update({ fetched }) {
      if (fetched?.reference === drawn.text()) drawn.setText(fetched.text);
    },
  };
});
