// Starts a page that `chomp-judge` wrote, in the view that its data asks for.

import { Coach } from "../coach/coach.js";
import { showView, startPage } from "../frame/view.js";
import { Match } from "../play/match.js";
import { PlayView } from "../play/play.js";
import { bindReplay } from "../replay/replay.js";

/** @import { PageData } from "../coach/data.js" */

startPage(async (/** @type {PageData} */ { n, k, replay }) => {
  if (replay) {
    const coach = await Coach.unpack({ ...replay, n, k, back: document.body.dataset.back });
    showView("replay", () => bindReplay(coach));
  } else {
    Match.restore();
    showView("play", () => new PlayView(Match.on(n, k)));
  }
});
