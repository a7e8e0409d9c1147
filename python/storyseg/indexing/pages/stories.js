"use strict";

const AT_A_TIME = 100;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function clock(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

const facts = (...parts) => element("span", { className: "facts" }, parts.filter(Boolean).join(" · "));

function storyItem(story) {
  const title = element(story.link ? "a" : "span", story.link ? { href: story.link } : {}, story.title ?? "Untitled");
  return element("li", {}, title, " ", facts(story.date?.slice(0, 10), story.id, story.start !== null && `at ${clock(story.start)}`, story.repeat_of && "repeat"));
}

// Lists the items that have every word of the filter, a hundred at a time.
function filteredList(items, wordsOf, itemOf, onChange) {
  const texts = items.map((item) => wordsOf(item).join(" ").toLowerCase());
  let kept = items;
  function showMore() {
    const shown = byId("list").children.length;
    byId("list").append(...kept.slice(shown, shown + AT_A_TIME).map(itemOf));
    byId("more").hidden = shown + AT_A_TIME >= kept.length;
  }
  function filter() {
    const words = byId("filter").value.toLowerCase().split(/\s+/);
    kept = items.filter((_, i) => words.every((word) => texts[i].includes(word)));
    byId("list").replaceChildren();
    showMore();
    onChange(kept);
  }
  byId("more").addEventListener("click", showMore);
  byId("filter").addEventListener("input", filter);
  filter();
}
