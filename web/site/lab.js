// A worker that plays one errand of the lab, and reports as it goes.

import init, { runErrand } from "./core.js";

self.onmessage = ({ data }) =>
  init()
    .then(() => runErrand(data))
    .catch(reportError);
