// The shapes of what a player writes. Those for one cell are drawn about its centre.

import { svg } from "./dom.js";

/** The side of a cell in the engine's pictures. */
export const CELL = 60;
export const COLOURS = Object.entries({
  grey: "#c9c9cf",
  slate: "#7d8596",
  brown: "#c29a6b",
  green: "#8fdc6e",
  purple: "#d592f2",
  orange: "#ffab57",
  red: "#ff7f86",
  yellow: "#ffe74d",
  blue: "#6ec3ff",
}).map(([name, paint]) => ({ name, paint }));

/** Where corner marks go, in the order that they are filled: the corners, the sides, and then between those. */
const SPOTS = [-1, -1, 1, -1, -1, 1, 1, 1, 0, -1, 0, 1, -1, 0, 1, 0, -0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5];

/**
 * A digit, or else the marks. Those that the cell has `seen` in its row, column or region stand out.
 * @param {{digit: number, given: boolean, corner: number[], centre: number[], seen: Set<number>, labelled: boolean}} cell
 * @param {number} size
 */
export function writing({ digit, given, corner, centre, seen, labelled }, size) {
  /** @param {number} value */
  const clash = (value) => (seen.has(value) ? "clash" : "");
  if (digit) {
    const kind = `${given ? "given" : "digit"} ${clash(digit)}`;
    return [svg("text", { class: kind, y: 15, "font-size": digit > 9 ? 33 : 38 }, `${digit}`)];
  }
  const gap = size > 9 ? " " : "";
  const lines = centre.join(gap).length > 6 ? [0, 1].map((half) => halfOf(centre, half)) : [centre];
  const height = Math.min(18, ...lines.map((line) => 84 / line.join(gap).length), lines[1] ? 14 : 18);
  const middle = lines.map((line, index) => {
    const y = (index - (lines.length - 1) / 2 + 0.36) * height;
    const spans = line.map((value, at) => svg("tspan", { class: clash(value) }, `${at ? gap : ""}${value}`));
    return svg("text", { class: "mark", y, "font-size": height }, ...spans);
  });
  const around = corner.map((value, index) => {
    const [across = (index - 13.5) / 2, down = 0] = SPOTS.slice(index * 2, index * 2 + 2);
    // The first keeps clear of a cage's total.
    const [x, y] = [across * 19, down * 18.5 + 5.5 + (labelled && !index ? 12 : 0)];
    return svg("text", { class: `mark ${clash(value)}`, x, y, "font-size": size > 9 ? 13 : 15 }, `${value}`);
  });
  return [...(centre.length ? middle : []), ...around];
}

/** @type {(values: number[], half: number) => number[]} */
const halfOf = (values, half) => values.filter((_, index) => Number(index >= values.length / 2) === half);

/**
 * A cell's colours, as slices of a pie.
 * @param {number[]} numbers
 */
export function colours(numbers) {
  const slices = numbers.map((number, index) => {
    const rim = [0, 1, 2, 3, 4].map((part) => {
      const angle = ((index + part / 4) / numbers.length + 0.07) * 2 * Math.PI;
      return `${Math.sin(angle) * CELL * 2} ${-Math.cos(angle) * CELL * 2}`;
    });
    return svg("path", { d: `M0 0 ${rim.join(" ")}z`, fill: COLOURS[number - 1].paint });
  });
  const corner = -CELL / 2;
  const viewBox = [corner, corner, CELL, CELL].join(" ");
  return svg("svg", { x: corner, y: corner, width: CELL, height: CELL, viewBox }, ...slices);
}

/** @type {(x: number, y: number, width: number, height: number) => string} */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** @type {(cells: number[], size: number) => string} */
export const squares = (cells, size) =>
  cells.map((cell) => box((cell % size) * CELL, Math.floor(cell / size) * CELL, CELL, CELL)).join("");

/**
 * A band just inside the border of some cells.
 * @type {(cells: Set<number>, size: number) => string}
 */
export function outline(cells, size) {
  const band = 6;
  const [starts, lengths] = [[0, 0, CELL - band], [band, CELL, band]]; // prettier-ignore
  let path = "";
  for (const cell of cells) {
    const [row, column] = [Math.floor(cell / size), cell % size];
    for (const down of [0, 1, 2]) {
      for (const across of [0, 1, 2]) {
        const beside = column + across - 1;
        if (beside >= 0 && beside < size && cells.has((row + down - 1) * size + beside)) continue;
        path += box(column * CELL + starts[across], row * CELL + starts[down], lengths[across], lengths[down]);
      }
    }
  }
  return path;
}
