
function hitItem(hit) {
  const item = storyItem(hit);
  item.append(element("p", {}, hit.snippet));
  if (hit.repeats.length) {
    const summary = element("summary", { className: "facts" }, counted(hit.repeats.length, "repeat"));
    item.append(element("details", {}, summary, element("ol", {}, ...hit.repeats.map(storyItem))));
  }
  return item;
}

filteredList(data.hits, (hit) => [hit, ...hit.repeats].flatMap((each) => [each.title, each.id, each.date, each.snippet]), hitItem, (hits) => {
  const repeats = hits.reduce((total, hit) => total + hit.repeats.length, 0);
  byId("summary").textContent = [counted(hits.length, "story", "stories"), repeats && counted(repeats, "repeat")].filter(Boolean).join(" · ");
});
