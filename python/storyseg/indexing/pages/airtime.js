
const MOST_LINES = 10, HEIGHT = 300, MARGIN = { left: 64, right: 16, top: 12, bottom: 28 };
const COLOURS = ["#2f7ed8", "#e0701a", "#2a9d5c", "#d6404e", "#9467bd", "#a2705f", "#d668b5", "#7f8794", "#a8a520", "#17a5b8"];
const isTimed = data.rows.some((row) => row.seconds > 0);
const percent = (share) => `${Number((100 * share).toPrecision(2))}%`;
const MEASURES = {
  "Share of what was recorded": { of: (row) => row.share, shown: percent },
  ...(isTimed && {
    "Airtime": { of: (row) => row.seconds, shown: clock },
    "Airtime without repeats": { of: (row) => row.seconds - row.repeat_seconds, shown: clock },
  }),
  "Stories": { of: (row) => row.stories, shown: (count) => String(Number(count.toFixed(1))) },
};
const nameOf = (row) => [row.query, row.group].filter((part) => part !== null).join(" · ");
const timeOf = (row) => Date.parse(row.period);
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

const lines = new Map();
for (const row of data.rows.filter((each) => each.period)) {
  if (!lines.has(nameOf(row))) lines.set(nameOf(row), []);
  lines.get(nameOf(row)).push(row);
}
const largest = [...lines].sort(([, a], [, b]) => sum(b, "stories") - sum(a, "stories")).slice(0, MOST_LINES);

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function described(row) {
  const time = isTimed ? [clock(row.seconds), row.repeat_seconds && `${clock(row.repeat_seconds)} of it repeats`] : [];
  return [counted(row.stories, "story", "stories"), ...time, `${percent(row.share)} of what was recorded`].filter(Boolean).join(" · ");
}

function showStories(row) {
  const left = row.stories - row.examples.length;
  byId("chosen").replaceChildren(`${nameOf(row)}, ${row.period ?? "undated"} `, facts(described(row), left && `the ${row.examples.length} longest`));
  byId("list").replaceChildren(...row.examples.map(storyItem));
}

// A line breaks where nothing was recorded, since that is not the same as no airtime.
function pathOf(rows, x, y) {
  const longestStep = { day: 1, week: 7, month: 31 }[data.by] * 86400000;
  return rows.map((row, i) => `${i && timeOf(row) - timeOf(rows[i - 1]) <= longestStep ? "L" : "M"}${x(row)} ${y(row)}`).join("");
}

function point(row, x, y, colour, radius) {
  const label = `${nameOf(row)}, ${row.period}: ${described(row)}`;
  const dot = shape("circle", { cx: x, cy: y, r: radius, fill: colour, tabindex: 0, role: "button" }, shape("title", {}, label));
  dot.addEventListener("click", () => showStories(row));
  dot.addEventListener("keydown", ({ key }) => key === "Enter" && showStories(row));
  return dot;
}

function drawChart() {
  const measure = MEASURES[byId("measure").value], rows = largest.flatMap(([, own]) => own), width = byId("chart").clientWidth;
  const periods = [...new Set(rows.map((row) => row.period))].sort();
  const first = Date.parse(periods[0]), span = Date.parse(periods.at(-1)) - first;
  const highest = rows.reduce((most, row) => Math.max(most, measure.of(row)), 0) || 1;
  const x = (row) => MARGIN.left + (width - MARGIN.left - MARGIN.right) * (span ? (timeOf(row) - first) / span : 0.5);
  const level = (value) => HEIGHT - MARGIN.bottom - ((HEIGHT - MARGIN.top - MARGIN.bottom) * value) / highest;
  const y = (row) => level(measure.of(row));
  const grid = [0, highest / 2, highest].flatMap((value) => [
    shape("line", { x1: MARGIN.left, x2: width, y1: level(value), y2: level(value) }),
    shape("text", { x: MARGIN.left - 8, y: level(value) + 4, "text-anchor": "end" }, measure.shown(value)),
  ]);
  let free = 0;
  const dates = periods.filter((period) => x({ period }) >= free && (free = x({ period }) + 110))
    .map((period) => shape("text", { x: x({ period }), y: HEIGHT - 6, "text-anchor": x({ period }) < width - 40 ? "middle" : "end" }, period));
  const paths = largest.map(([, own], i) => shape("path", { d: pathOf(own, x, y), stroke: COLOURS[i] }));
  const radius = periods.length > width / 8 ? 2.5 : 4;
  const points = largest.flatMap(([, own], i) => own.filter((row) => row.stories).map((row) => point(row, x(row), y(row), COLOURS[i], radius)));
  byId("plot").replaceChildren(shape("svg", { width, height: HEIGHT }, ...grid, ...dates, ...paths, ...points));
}

function legendItem([name, rows], i) {
  const key = element("i");
  key.style.background = COLOURS[i];
  return element("span", {}, key, name, facts(isTimed ? clock(sum(rows, "seconds")) : counted(sum(rows, "stories"), "story", "stories")));
}

const undated = data.rows.filter((row) => !row.period && row.stories)
  .map((row) => element("button", { onclick: () => showStories(row) }, `${nameOf(row)}: ${row.stories} undated`));
const unseen = lines.size - largest.length;
byId("filter").hidden = true;
byId("summary").textContent = [`By ${data.by}`, data.about ? "only the stories that are about it" : "a story counts whole, even for one mention", unseen && `${unseen} smaller lines are left out`].filter(Boolean).join(" · ");
byId("chart").hidden = false;
byId("chart").append(
  element("select", { id: "measure", ariaLabel: "Measure", onchange: drawChart }, ...Object.keys(MEASURES).map((name) => element("option", {}, name))),
  element("div", { id: "plot" }),
  element("p", { className: "legend" }, ...largest.map(legendItem), ...undated),
  element("h2", { id: "chosen" }, facts(sum(data.rows, "stories") ? "Choose a point to see its stories." : "No story matches.")),
);
if (largest.length) {
  drawChart();
  addEventListener("resize", drawChart);
}
