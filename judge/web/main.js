// Starts the page in the mode that its data asks for.

import { pageData } from "./data.js";
import { setShown, setText } from "./dom.js";
import { Match } from "./play.js";
import { startReplay } from "./replay.js";
import { counted } from "./wording.js";

async function start() {
  const { n, k, replay } = pageData();
  const title = replay ? replay.name : "against the bot";
  document.title = `Chomp · ${title}`;
  setText("title", title);
  const message = replay ? ` · message of ${counted(replay.m, "bit")}` : "";
  setText("params", `${n} × ${n} board · k = ${k}${message}`);
  for (const element of document.querySelectorAll("[data-mode]")) {
    const isWanted = element.getAttribute("data-mode") === (replay ? "replay" : "play");
    element.toggleAttribute("hidden", !isWanted);
  }
  if (replay) await startReplay(n, Number(k), replay);
  else new Match(n, k).start();
  setShown("main", true);
}

start().catch((error) => {
  setText("failure", `The page is damaged, or this browser is too old for it: ${error}`);
  setShown("failure", true);
  throw error;
});
