// Does one long job, away from the page's own thread. It posts its progress, and then its reply.

import { startCore } from "./core.js";

addEventListener("message", async ({ data: { module, request, files } }) => {
  try {
    const core = await startCore(module, (step, share) => postMessage({ step, share }));
    postMessage({ reply: core(request, files) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
});
