
const LANES = 12, DAY = 86400000;
const isTimed = data.threads.some((thread) => thread.seconds > 0);
const dayOf = (date) => Date.parse(date.slice(0, 10)) / DAY;
const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
const amount = (value) => (isTimed ? clock(value) : counted(value, "story", "stories"));

function threadItem(thread) {
  const days = [...new Set([thread.first_date, thread.last_date].map((date) => date?.slice(0, 10)))].join(" to ");
  const withoutRepeats = thread.seconds_without_repeats < thread.seconds && `${clock(thread.seconds_without_repeats)} without repeats`;
  const about = facts(days, counted(thread.stories.length, "story", "stories"), isTimed && clock(thread.seconds), withoutRepeats, `thread ${thread.thread}`);
  const stories = element("ol"), details = element("details", {}, element("summary", {}, thread.title ?? "Untitled", " ", about), stories);
  details.addEventListener("toggle", () => stories.replaceChildren(...thread.stories.map(storyItem)), { once: true });
  return element("li", {}, details);
}

// Airtime by day; or, where there are no times, stories.
function byDay(thread) {
  const totals = new Map();
  for (const { date, start, end } of thread.stories.filter((story) => story.date)) {
    totals.set(dayOf(date), (totals.get(dayOf(date)) ?? 0) + (isTimed ? end - start : 1));
  }
  return totals;
}

function placed(made, style) {
  Object.assign(made.style, style);
  return made;
}

function reveal(index) {
  while (byId("list").children.length <= index) byId("more").click();
  const details = byId("list").children[index].firstChild;
  details.open = true;
  details.scrollIntoView({ block: "center" });
}

function drawChart(threads) {
  const largest = threads.filter((thread) => thread.first_date).slice(0, LANES), totals = largest.map(byDay);
  byId("chart").hidden = !largest.length;
  if (!largest.length) return;
  const days = totals.flatMap((each) => [...each.keys()]), first = Math.min(...days), span = Math.max(...days) - first + 1;
  const highest = Math.max(...totals.flatMap((each) => [...each.values()])) || 1;
  const left = (day) => `${(100 * (day - first)) / span}%`;
  const bar = ([day, value]) => placed(element("i", { title: `${dateOf(day)}: ${amount(value)}` }), {
    left: left(day), width: `${85 / span}%`, height: `${(92 * value) / highest}%`,
  });
  const lanes = largest.map((thread, i) => element(
    "div", { className: "lane" },
    element("button", { title: thread.title ?? "", onclick: () => reveal(threads.indexOf(thread)) }, thread.title ?? "Untitled"),
    element("div", { className: "bars" }, ...[...totals[i]].map(bar)),
    facts(isTimed ? clock(thread.seconds) : thread.stories.length),
  ));
  const ticks = [...new Set([0, 0.2, 0.4, 0.6, 0.8].map((share) => first + Math.floor(share * span)))];
  const axis = element("div", { className: "axis" }, ...ticks.map((day) => placed(element("span", {}, dateOf(day)), { left: left(day) })));
  const heading = element("h2", {}, `${isTimed ? "Airtime" : "Stories"} by day `, element("span", {}, `The tallest bar is ${amount(highest)}.`));
  byId("chart").replaceChildren(heading, ...lanes, element("div", { className: "lane" }, element("span"), axis));
}

const wordsOf = (thread) => thread.stories.flatMap((story) => [story.title, story.id, story.date]);
filteredList(data.threads, wordsOf, threadItem, (threads) => {
  const sum = (of) => threads.reduce((total, thread) => total + of(thread), 0);
  const totals = [counted(threads.length, "thread"), counted(sum((thread) => thread.stories.length), "story", "stories")];
  byId("summary").textContent = [...totals, ...(isTimed ? [`${clock(sum((thread) => thread.seconds))} of airtime`] : [])].join(" · ");
  drawChart(threads);
});
