
const TITLE_SOURCES = { quoted: "quoted title", written: "written by a model: check it", given: "given title" };

// The lines are made once. An edit only moves headings, so a long programme stays quick.
class TranscriptView {
  constructor(blocks, axis) {
    Object.assign(this, { blocks, axis, root: document.getElementById("transcript"), headings: new Map(), hits: [] });
    this.lines = blocks.map((block, line) => {
      const cut = element("button", { title: "Start a new unit here", ariaLabel: "Start a new unit here", tabIndex: -1 }, "+");
      cut.dataset.action = "add";
      const text = element("span", { dir: "auto" }, block.text);
      const row = element("div", { className: "line" }, element("time", {}, axis.label(axis.places[line])), text, cut);
      row.dataset.line = line;
      return row;
    });
    for (const row of this.lines) this.root.append(row);
  }

  draw(edits) {
    const firsts = new Set(edits.units.map((unit) => unit.first));
    for (const [line, heading] of this.headings) {
      if (!firsts.has(line) && this.headings.delete(line)) heading.remove();
    }
    edits.units.forEach((unit, index) => {
      this.drawHeading(this.headings.get(unit.first) ?? this.addHeading(unit.first), edits, index);
      for (let line = unit.first; line < edits.endOf(index); line++) {
        this.lines[line].classList.toggle("other", unit.kind === "other");
      }
    });
  }

  addHeading(line) {
    const heading = document.getElementById("heading").content.firstElementChild.cloneNode(true);
    heading.dataset.line = line;
    this.lines[line].before(heading);
    this.headings.set(line, heading);
    return heading;
  }

  drawHeading(heading, edits, index) {
    const unit = edits.units[index], part = (selector) => heading.querySelector(selector);
    const words = this.axis.wordsBefore[edits.endOf(index)] - this.axis.wordsBefore[unit.first];
    heading.classList.toggle("other", unit.kind === "other");
    Object.assign(part(".title"), { value: unit.title, placeholder: edits.suggestionFor(unit) || "Untitled" });
    part(".kind").value = unit.kind;
    const facts = [`${words} words`, TITLE_SOURCES[edits.sourceOf(unit)]].filter(Boolean).join(" · ");
    if (part(".facts").textContent !== facts) part(".facts").textContent = facts;
    part("[data-action=up]").disabled = !edits.canMove(index, -1);
    part("[data-action=down]").disabled = !edits.canMove(index, 1);
    part("[data-action=remove]").disabled = index === 0;
  }

  // Gives one line a class, and takes it from the line that had it.
  single(className, line) {
    this.root.querySelector(`.${className}`)?.classList.remove(className);
    this.lines[line].classList.add(className);
  }

  reveal(line) {
    const box = this.lines[line].getBoundingClientRect(), top = document.querySelector("header").offsetHeight;
    if (box.top < top + 60 || box.bottom > innerHeight - 40) this.lines[line].scrollIntoView({ block: "center" });
  }

  search(query) {
    for (const line of this.hits) this.lines[line].children[1].textContent = this.blocks[line].text;
    const pattern = new RegExp(`(${query.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")})`, "i");
    this.hits = query ? [...this.blocks.keys()].filter((line) => pattern.test(this.blocks[line].text)) : [];
    for (const line of this.hits) {
      const pieces = this.blocks[line].text.split(pattern);
      this.lines[line].children[1].replaceChildren(...pieces.map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece)));
    }
  }
}
