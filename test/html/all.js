// One process runs every test, so that they share a browser and a cache.

import "./diagrams.js";
import "./navigation.js";
import "./text.js";
