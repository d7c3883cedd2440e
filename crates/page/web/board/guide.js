// What the page says of the game itself: its parameters, and the introduction.

import { find, onClick, setText } from "../frame/dom.js";
import { onKeys } from "../frame/keys.js";
import { say } from "../frame/language.js";
import { inEachLanguage } from "../frame/view.js";
import { counted, declined } from "../frame/wording.js";

/** @param {{n: number, k: string, m?: number}} params */
export function introduce({ n, k, m = 0 }) {
  inEachLanguage(() => {
    const bits = say(counted(m, "bit"), declined(m, "бит", "бита", "бит"));
    const facts = [`${n} × ${n}`, `k = ${k}`, ...(m ? [`m = ${bits}`] : [])];
    // A line may break only between the facts.
    setText("params", facts.map((fact) => fact.replaceAll(" ", "\xa0")).join(" · "));
    const most = Math.min(Number(k), n ** 2);
    for (const element of document.querySelectorAll(".bot-limit")) {
      element.textContent = say(
        counted(most, "cell"),
        declined(most, "клетка", "клетки", "клеток"),
      );
    }
  });
  const guide = find("guide", HTMLDialogElement);
  onClick("open-guide", () => guide.showModal());
  onClick("close-guide", () => guide.close());
  // Its content fills the dialog, so only a click on the backdrop has it as the target.
  guide.addEventListener("click", ({ target }) => target === guide && guide.close());
  onKeys({ "?": () => guide.showModal() });
}
