// A worker that plays one request of the lab, and reports as it goes.

import init, { runRequest } from "./core.js";

self.onmessage = ({ data }) =>
  init()
    .then(() => runRequest(data))
    .catch(reportError);
