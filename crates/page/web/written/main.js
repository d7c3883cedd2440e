// Starts a page that `chomp-judge` wrote, in the view that its data asks for.

import { Coach } from "../coach/coach.js";
import { startPage } from "../frame/view.js";
import { Match } from "../play/match.js";
import { showPlay } from "../play/play.js";
import { showReplay } from "../replay/replay.js";
import { SCRIPTED_BOT } from "./bot.js";

/** @import { PageData } from "../coach/data.js" */

startPage(async (/** @type {PageData} */ { n, k, replay }) => {
  if (replay) showReplay(await Coach.unpack({ ...replay, n, k }), SCRIPTED_BOT);
  else showPlay(new Match(n, k), SCRIPTED_BOT);
});
