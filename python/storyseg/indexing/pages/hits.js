
function hitItem(hit) {
  const item = storyItem(hit);
  item.append(element("p", {}, hit.snippet));
  return item;
}

filteredList(data.hits, (hit) => [hit.title, hit.id, hit.date, hit.snippet], hitItem, (hits) => {
  byId("summary").textContent = counted(hits.length, "story", "stories");
});
