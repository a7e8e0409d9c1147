
// The chapter formats of writing/chapters.py. A test in a browser holds the two to the same bytes.
const YOUTUBE_FEWEST = 3, YOUTUBE_SHORTEST = 10;
const padded = (number, width = 2) => String(Math.floor(number)).padStart(width, "0");

function chaptersOf(units, blocks, skipOther) {
  const edges = [];
  for (const time of [...units.map((unit) => blocks[unit.first].start), blocks.at(-1).end]) {
    edges.push(Math.max(Math.floor(time * 1000 + 0.5), (edges.at(-1) ?? -1) + 1));
  }
  const oneLine = (title) => title.replace(/[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\p{White_Space}]+/gu, " ").replace(/^ | $/g, "");
  return units
    .map((unit, i) => ({ start: edges[i], end: edges[i + 1], title: oneLine(unit.title) || `Part ${i + 1}` }))
    .filter((_, i) => !(skipOther && units[i].kind === "other"));
}

function webvtt(chapters) {
  const stamp = (time) => `${padded(time / 3600000)}:${padded((time / 60000) % 60)}:${padded((time / 1000) % 60)}.${padded(time % 1000, 3)}`;
  const escaped = (title) => title.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const cues = chapters.map(({ start, end, title }, i) => `\n${i + 1}\n${stamp(start)} --\u003e ${stamp(end)}\n${escaped(title)}\n`);
  return `WEBVTT - chapters by storyseg\n${cues.join("")}`;
}

function podcast(chapters) {
  const listed = chapters.map(({ start, end, title }) => ({ startTime: start / 1000, endTime: end / 1000, title }));
  const text = JSON.stringify({ version: "1.2.0", chapters: listed }, null, 2);
  return `${text.replace(/^( +"(?:start|end)Time": \d+),$/gm, "$1.0,")}\n`;
}

function youtube(chapters) {
  const lines = [];
  let start = 0;
  chapters.forEach((chapter, i) => {
    const end = Math.floor((chapters[i + 1]?.start ?? chapter.end) / 1000);
    if (end - start < YOUTUBE_SHORTEST) return;
    const minutes = start >= 3600 ? `${Math.floor(start / 3600)}:${padded((start / 60) % 60)}` : Math.floor(start / 60);
    const plain = chapter.title.replace(/(?<=\p{Nd}):(?=\p{Nd}{2})/gu, ".").replaceAll("<", "‹").replaceAll(">", "›");
    lines.push(`${minutes}:${padded(start % 60)} ${plain}\n`);
    start = end;
  });
  if (lines.length >= YOUTUBE_FEWEST) return lines.join("");
  throw new RangeError(`YouTube needs ${YOUTUBE_FEWEST} chapters of ${YOUTUBE_SHORTEST} s or more, and this has ${lines.length}.`);
}

const CHAPTER_FORMATS = {
  youtube: { write: youtube, extension: ".youtube.txt", type: "text/plain" },
  vtt: { write: webvtt, extension: ".chapters.vtt", type: "text/vtt" },
  podcast: { write: podcast, extension: ".chapters.json", type: "application/json" },
};
