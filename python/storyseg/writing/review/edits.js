"use strict";

// The units of the programme as {first, kind, title}, with undo, kept across reloads.
class Edits {
  constructor({ programme, key, suggestions, sources }, onChange) {
    this.lines = programme.blocks.length;
    this.original = [0, ...programme.boundaries].map((first, index) => ({
      first, kind: programme.kinds[index], title: programme.titles[index] ?? "",
    }));
    Object.assign(this, { key: `storyseg:${key}`, suggestions, sources, onChange, past: [], future: [], isKept: true });
    this.units = this.restored() ?? this.original;
  }

  restored() {
    try {
      const units = JSON.parse(localStorage.getItem(this.key));
      const rises = (unit, i) => Number.isInteger(unit.first) && (i ? unit.first > units[i - 1].first : unit.first === 0);
      return units.every(rises) && units.at(-1).first < this.lines ? units : null;
    } catch {
      return null; // nothing stored, or storage is turned off
    }
  }

  get isEdited() { return JSON.stringify(this.units) !== JSON.stringify(this.original); }

  indexAt(line) { return this.units.findLastIndex((unit) => unit.first <= line); }

  endOf(index) { return this.units[index + 1]?.first ?? this.lines; }

  canMove(index, by) {
    const first = this.units[index].first + by;
    return index > 0 && first > this.units[index - 1].first && first < this.endOf(index);
  }

  toggleBoundary(line) {
    const index = this.indexAt(line), units = [...this.units];
    if (line === 0) return;
    if (units[index].first === line) units.splice(index, 1);
    else units.splice(index + 1, 0, { first: line, kind: units[index].kind, title: "" });
    this.commit(units);
  }

  move(index, by) {
    if (this.canMove(index, by)) this.change(index, { first: this.units[index].first + by });
  }

  change(index, fields) {
    this.commit(this.units.map((unit, i) => (i === index ? { ...unit, ...fields } : unit)));
  }

  commit(units) {
    if (JSON.stringify(units) === JSON.stringify(this.units)) return;
    this.past.push(this.units);
    this.future = [];
    this.show(units);
  }

  undo() { this.travel(this.past, this.future); }

  redo() { this.travel(this.future, this.past); }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.units);
    this.show(from.pop());
  }

  show(units) {
    this.units = units;
    try {
      if (this.isEdited) localStorage.setItem(this.key, JSON.stringify(units));
      else localStorage.removeItem(this.key);
    } catch {
      this.isKept = false;
    }
    this.onChange();
  }

  // Every few lines have a suggested title, and a unit takes the first of its own.
  // One that is too short for that takes the title of the stretch that it lies in.
  suggestionFor(unit) {
    const end = this.endOf(this.indexAt(unit.first));
    for (let line = unit.first; line < end; line++) if (this.suggestions[line]) return this.suggestions[line];
    for (let line = unit.first; line >= 0; line--) if (line in this.suggestions) return this.suggestions[line];
    return "";
  }

  // What a unit is called in every download: its own title, or else the suggested one.
  titleOf(unit) { return unit.title || this.suggestionFor(unit); }

  // A suggestion is quoted, and a title that the user typed is given.
  sourceOf(unit) {
    if (!unit.title) return this.suggestionFor(unit) ? "quoted" : null;
    const index = this.original.findIndex(({ title }) => title === unit.title);
    return index < 0 ? "given" : this.sources[index];
  }

  asCorpusLine(programme) {
    const labels = {
      boundaries: this.units.slice(1).map((unit) => unit.first),
      kinds: this.units.map((unit) => unit.kind),
      titles: this.units.map((unit) => this.titleOf(unit) || null),
    };
    return `${JSON.stringify({ ...programme, ...labels })}\n`;
  }
}
