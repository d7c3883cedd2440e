// Does one long job, away from the page's own thread. It posts its progress, and then its reply.

import { callCore } from "./core.js";

addEventListener("message", async ({ data: { module, request, files } }) => {
  try {
    const reply = await callCore(module, request, files, (step, share) =>
      postMessage({ step, share }),
    );
    postMessage({ reply });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
});
