
const MOST_DOUBTS = 15;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent), { programme, scores } = data;
const axis = new Axis(programme.blocks, data.words);
const edits = new Edits(data, draw);
const view = new TranscriptView(programme.blocks, axis);
const timeline = new Timeline(axis, scores, choose);
const plot = new DotPlot(data.plot, scores.length, choose);
const player = data.media && makePlayer(data.media);
const doubts = findDoubts();
let chosen = 0, doubtIndex = -1;

// The model's cuts and near misses, those whose score is closest to a half first.
function findDoubts() {
  const cuts = new Set(programme.boundaries);
  const isNearMiss = (line) => scores[line] > 0.08 && !cuts.has(line)
    && [-1, 1].every((by) => scores[line] >= (scores[line + by] ?? 0));
  const margin = (line) => (cuts.has(line) ? scores[line] - 0.5 : 0.5 - scores[line]);
  const lines = [...scores.keys()].filter((line) => line > 0 && (cuts.has(line) ? scores[line] < 0.95 : isNearMiss(line)));
  return lines.sort((a, b) => margin(a) - margin(b)).slice(0, MOST_DOUBTS).map((line) => ({ line, wasCut: cuts.has(line) }));
}

function drawDoubts() {
  const items = doubts.map(({ line, wasCut }, index) => {
    const isCut = edits.units[edits.indexAt(line)].first === line;
    const confidence = data.confidences[programme.boundaries.indexOf(line) + 1];
    const label = element("b", {}, wasCut ? `Cut ${confidence ?? ""}`.trim() : "Near miss");
    const button = element("button", { className: isCut === wasCut ? "" : "settled" }, label, programme.blocks[line].text);
    button.addEventListener("click", () => choose(doubts[(doubtIndex = index)].line));
    view.lines[line].classList.toggle("near-miss", !wasCut && !isCut);
    return element("li", {}, button);
  });
  byId("doubts").replaceChildren(...(items.length ? items : [element("li", { className: "hint" }, "No close calls.")]));
}

function draw() {
  for (const part of [view, timeline, plot]) part.draw(edits);
  drawDoubts();
  const others = edits.units.filter((unit) => unit.kind === "other").length, stories = edits.units.length - others;
  const facts = [`${stories} ${stories === 1 ? "story" : "stories"}`, others && `${others} other`, data.model, edits.isEdited && "edited"];
  byId("summary").textContent = facts.filter(Boolean).join(" · ");
  byId("undo").disabled = !edits.past.length;
  byId("redo").disabled = !edits.future.length;
  byId("reset").disabled = !edits.isEdited;
  if (!edits.isKept) notify("This browser keeps no edits across a reload: save before you leave.");
}

function notify(message) { Object.assign(byId("notice"), { textContent: message, hidden: !message }); }

function choose(line, reveal = true) {
  chosen = Math.min(Math.max(line, 0), scores.length - 1);
  view.single("chosen", chosen);
  timeline.point(chosen);
  if (reveal) view.reveal(chosen);
}

function makePlayer(source) {
  const tag = /\.(mp4|m4v|mov|mkv|webm|ogv)$/i.test(source) ? "video" : "audio";
  const media = element(tag, { src: source, controls: true, preload: "metadata" });
  media.addEventListener("timeupdate", () => view.single("playing", axis.lineAt(media.currentTime + 0.01)));
  media.addEventListener("error", () => notify(`The recording cannot be played: ${source}`));
  byId("player").append(media);
  return media;
}

function playChosen() {
  if (!player) return;
  player.currentTime = programme.blocks[chosen].start;
  player.play().catch(() => {}); // the error listener has reported it
}

function moveStart(by) {
  const index = edits.indexAt(chosen);
  edits.move(index, by);
  choose(edits.units[index].first);
}

function download(text, type, extension) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: programme.id + extension }).click();
}

function save() {
  document.activeElement.blur(); // a title that is being typed counts
  download(edits.asCorpusLine(programme), "application/x-ndjson", ".corpus.jsonl");
}

function downloadChapters(format) {
  const { write, type, extension } = CHAPTER_FORMATS[format];
  const units = edits.units.map((unit) => ({ ...unit, title: edits.titleOf(unit) }));
  try {
    download(write(chaptersOf(units, programme.blocks, byId("skip-other").checked)), type, extension);
    notify("");
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    notify(error.message);
  }
}

function findNext(backwards) {
  const { hits } = view;
  const next = backwards ? hits.findLast((line) => line < chosen) ?? hits.at(-1) : hits.find((line) => line > chosen) ?? hits[0];
  if (next !== undefined) choose(next);
  byId("hits").value = byId("search").value ? `${hits.indexOf(chosen) + 1} of ${hits.length}` : "";
}

const toggleBoundary = () => edits.toggleBoundary(chosen);
const chosenUnit = () => edits.units[edits.indexAt(chosen)];
const ACTIONS = { add: toggleBoundary, remove: toggleBoundary, up: () => moveStart(-1), down: () => moveStart(1) };
const KEYS = {
  "ArrowDown": () => choose(chosen + 1), "j": () => choose(chosen + 1),
  "ArrowUp": () => choose(chosen - 1), "k": () => choose(chosen - 1),
  "b": toggleBoundary, "[": ACTIONS.up, "]": ACTIONS.down,
  "t": () => { const title = view.headings.get(chosenUnit().first).querySelector(".title"); title.focus(); title.select(); },
  "o": () => edits.change(edits.indexAt(chosen), { kind: chosenUnit().kind === "other" ? "story" : "other" }),
  "n": () => doubts.length && choose(doubts[(doubtIndex = (doubtIndex + 1) % doubts.length)].line),
  "p": () => (player && !player.paused ? player.pause() : playChosen()),
  "/": () => byId("search").focus(),
};

function commandFor(event) {
  const isTyping = event.target.matches("input:not([type=checkbox]), select"), key = event.key.toLowerCase();
  // On many keyboards a bracket needs AltGr, which arrives as Ctrl and Alt together.
  if ((event.ctrlKey && !event.altKey) || event.metaKey) {
    if (key === "s") return save;
    if (isTyping || !["z", "y"].includes(key)) return null;
    return key === "y" || event.shiftKey ? () => edits.redo() : () => edits.undo();
  }
  if (!isTyping) return event.altKey && /^\w/.test(key) ? null : KEYS[event.key];
  if (key === "enter" && event.target.id === "search") return () => findNext(event.shiftKey);
  return ["enter", "escape"].includes(key) && !event.isComposing ? () => event.target.blur() : null;
}

document.addEventListener("keydown", (event) => {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});
view.root.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-line]");
  if (!row) return;
  choose(Number(row.dataset.line), false);
  if (target.dataset.action) ACTIONS[target.dataset.action]();
  else if (row.matches(".line") && getSelection().isCollapsed) playChosen();
});
view.root.addEventListener("change", ({ target }) => {
  const index = edits.indexAt(Number(target.closest(".heading").dataset.line));
  edits.change(index, { [target.className]: target.value.trim() });
});
byId("search").addEventListener("input", ({ target }) => {
  view.search(target.value.trim());
  if (view.hits.includes(chosen)) chosen -= 1; // stay on a line that still matches
  findNext(false);
});
byId("undo").addEventListener("click", () => edits.undo());
byId("redo").addEventListener("click", () => edits.redo());
byId("reset").addEventListener("click", () => edits.commit(edits.original));
byId("save").addEventListener("click", save);
byId("chapters").hidden = programme.blocks[0].start === undefined;
byId("chapters").addEventListener("click", ({ target }) => target.dataset.format && downloadChapters(target.dataset.format));
addEventListener("pagehide", () => document.activeElement.dispatchEvent(new Event("change", { bubbles: true })));

if (matchMedia("(max-width: 860px)").matches) document.querySelectorAll("details").forEach((panel) => { panel.open = false; });
notify(data.warnings.join(" "));
draw();
choose(0, false);
