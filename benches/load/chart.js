// Draws the owner's cost against the number of players, as SVG.

const PANEL = { width: 360, height: 220, left: 48, right: 16, top: 32, bottom: 40 };
const MOST_PLAYERS = 64;

/** @typedef {{ players: number, value: number }} Point */

/**
 * @param {string} title
 * @param {Point[]} points
 * @param {number} offset
 */
function panel(title, points, offset) {
  const { width, height, left, right, top, bottom } = PANEL;
  const highest = Math.max(...points.map((point) => point.value)) * 1.15;
  const x = (/** @type {number} */ players) =>
    (left + ((width - left - right) * players) / MOST_PLAYERS).toFixed(1);
  const y = (/** @type {number} */ value) =>
    height - bottom - ((height - top - bottom) * value) / highest;
  const marks = points.map(
    ({ players, value }) =>
      `<circle cx="${x(players)}" cy="${y(value).toFixed(1)}" r="3.5" fill="#c2410c"/>` +
      `<text x="${x(players)}" y="${(y(value) - 9).toFixed(1)}">${Number(value.toPrecision(2))}</text>` +
      `<text x="${x(players)}" y="${height - bottom + 16}">${players}</text>`,
  );
  const line = points.map(({ players, value }) => `${x(players)},${y(value).toFixed(1)}`).join(" ");
  return `<g transform="translate(${offset})">
<text x="${width / 2}" y="18" font-weight="bold">${title}</text>
<path d="M${left} ${top}V${height - bottom}H${width - right}" fill="none" stroke="#888"/>
<text x="${left - 10}" y="${height - bottom + 4}">0</text><text x="${width / 2}" y="${height - 6}">players</text>
<polyline points="${line}" fill="none" stroke="#c2410c" stroke-width="2"/>
${marks.join("\n")}
</g>`;
}

/** @param {Record<string, Point[]>} series By title. */
export function chart(series) {
  const panels = Object.entries(series).map(([title, points], index) =>
    panel(title, points, index * PANEL.width),
  );
  const size = `width="${PANEL.width * panels.length}" height="${PANEL.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" text-anchor="middle" fill="#222">
<rect ${size} fill="#fff"/>
${panels.join("\n")}
</svg>
`;
}
