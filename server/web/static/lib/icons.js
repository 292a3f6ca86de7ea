// Line icons, on a grid of 24.

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const PATHS = {
  carrier: "M0 13h24l-3.6 5.5H3.6zM14 7.5h1.8V4h1.4v3.5H19v4.2h-5z",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M18 5l-8 7 8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  info: `${RING}M12 11v5M12 8h.01`,
  alert: "M12 4L2.5 20h19zM12 10v4M12 17h.01",
  clock: `${RING}M12 7v5l3 2`,
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  link: "M10 14l4-4M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  gavel: "M13 3l7 7-4 4-7-7zM12.5 10.5L4 19M13 21h8",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  missile: "M20 4c-5 0-8 3-12 9l3 3c6-4 9-7 9-12zM8 13l-4-1 3-3h4M11 16l1 4 3-3v-4M6 18l-2 2",
  target: `${RING}M12 1v6M12 17v6M1 12h6M17 12h6`,
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  keys: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8",
};

export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
