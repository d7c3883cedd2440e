// Starts the site.

import { startPage } from "../frame/view.js";
import { Jobs } from "./jobs.js";
import { Site } from "./site.js";

startPage(async (/** @type {string} */ core) => new Site(await Jobs.start(core)).start());
