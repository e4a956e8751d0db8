/** Line drawings on a grid of 24. Each sits beside a word, so a screen reader skips it. */

const PATHS = {
  simplify: "M3 6h9M3 12h7M3 18h13M18 3l1.2 3.3L22.5 7.5l-3.3 1.2L18 12l-1.2-3.3L13.5 7.5l3.3-1.2z",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-5",
  listen: "M3 9h4l5-4v14l-5-4H3zM16 9a4 4 0 0 1 0 6M18.5 5.5a9 9 0 0 1 0 13",
  stop: "M6 6h12v12H6z",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  easier: "M3 6h6v6h6v6h6",
  harder: "M3 18h6v-6h6V6h6",
  word: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM15 15l6 6",
  look: "M2 19L8 5l6 14M4 14h8M22 11v8M22 15a3.5 4 0 1 0-7 0 3.5 4 0 1 0 7 0",
  close: "M6 6l12 12M18 6L6 18",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  more: "M12 5v14M5 12h14",
  less: "M5 12h14",
  tick: "M4 13l5 5L20 6",
  on: "M4 4h16v16H4zM8 12l3 3 5-6",
  off: "M4 4h16v16H4z",
  keys: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M7 14h10",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  ruler: "M6 4h12M2 9h20v6H2zM6 20h12",
  highlight: "M3 20h18M7 16l1-5 8-8 4 4-8 8z",
  tint: "M12 3c4 5 7 8 7 11.5a7 6.5 0 0 1-14 0C5 11 8 8 12 3z",
  again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h6",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9 9.5a3 3 0 1 1 4.5 2.5c-1 .6-1.5 1-1.5 2M12 17.5v.1",
  warning: "M12 3L2 21h20zM12 10v5M12 18v.1",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
};
const SVG = "http://www.w3.org/2000/svg";

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  picture.append(path);
  return picture;
}
