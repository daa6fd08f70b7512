// The graph of the fleets remaining, shot by shot, on a scale of powers of ten.

import { set, svg } from "./dom.js";
import { powerOfTen } from "./format.js";

const [width, height] = [360, 110];
const [left, right, top, bottom] = [28, width - 6, 8, height - 16];

/** Returns round numbers from 0 to most, no more than six. @param {number} most */
function ticks(most) {
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => most / each < 6) ?? most;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
}

/**
 * @param {string[]} fleets before each shot, and after the last
 * @param {number[]} flagged the indexes of the worst shots
 * @param {(index: number) => unknown} jump
 */
export function graph(fleets, flagged, jump) {
  const powers = fleets.map((each) => Math.log10(Math.max(1, Number(each))));
  const [last, highest] = [Math.max(1, fleets.length - 1), Math.max(1, ...powers)];
  const x = (/** @type {number} */ index) => left + ((right - left) * index) / last;
  const y = (/** @type {number} */ power) => bottom - ((bottom - top) * power) / highest;
  const points = powers.map((power, i) => `${x(i)},${y(power)}`).join(" ");

  const cursor = svg("line", { class: "now", y1: top, y2: bottom });
  const label = `Fleets remaining: from ${fleets[0]} before the first shot to ${fleets.at(-1)} after the last`;
  const node = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    ...ticks(highest).flatMap((power) => [
      svg("line", { class: "rule", x1: left, x2: right, y1: y(power), y2: y(power) }),
      svg("text", { x: left - 5, y: y(power) + 3, "text-anchor": "end" }, power ? powerOfTen(power) : "1"),
    ]),
    ...ticks(last).map((shots) => svg("text", { x: x(shots), y: height - 2, "text-anchor": "middle" }, `${shots}`)),
    svg("polygon", { class: "area", points: `${left},${bottom} ${points} ${x(powers.length - 1)},${bottom}` }),
    svg("polyline", { class: "curve", points }),
    cursor,
    ...flagged.map((i) => svg("circle", { class: "flag", cx: x(i), cy: y(powers[i]), r: 4 })),
  );

  /** @param {MouseEvent} event */
  function scrub(event) {
    const box = node.getBoundingClientRect();
    jump(Math.round(((((event.clientX - box.left) / box.width) * width - left) / (right - left)) * last));
  }
  node.addEventListener("click", scrub);
  node.addEventListener("pointermove", (event) => event.buttons === 1 && scrub(event));

  return { node, point: (/** @type {number} */ index) => set(cursor, { x1: x(index), x2: x(index) }) };
}
