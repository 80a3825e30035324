// The map's search box, its buttons and the panel of one company's partners.
const byId = (id) => document.getElementById(id);
const [search, panel, tip] = ["search", "chosen", "tip"].map(byId);
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’.,]/gu, "")
  .replace(/[&+]/g, " and ").replace(/[\s-]+/g, " ").trim();
let map, picture, folded, links;

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function nearest(row, count) {
  const [x, y] = map.places[row];
  const far = (other) => Math.hypot(map.places[other][0] - x, map.places[other][1] - y);
  return picture.placed.filter((other) => other !== row).map((other) => [other, far(other)]).sort((a, b) => a[1] - b[1]).slice(0, count);
}

function listed(title, colour, items) {
  const list = element("ul", "", {className: "choices"});
  list.append(...items.map(([row, note]) => choice(map.names[row] + note, () => choose(row, true))));
  return items.length ? [element("h3", `${title} (${items.length})`, {style: `border-color: ${colour}`}), list] : [];
}

// Each partner is a row, and a note to put after its name. In `likely`, each row is followed by its confidence.
function partners(row) {
  return map.relations.flatMap(({name, colour, known, read, likely}) => [
    {title: `Known ${name}`, colour, dash: [], items: known[row].map((other) => [other, ""])},
    {title: `Read in documents: ${name}`, colour, dash: [8, 4], items: read[row].map((other) => [other, ""])},
    {title: `Likely ${name}`, colour, dash: [2, 4], items: likely[row].flatMap((other, k, all) => (k % 2 ? [] : [[other, ` (${all[k + 1]})`]]))},
  ]);
}

function choose(row, zoom) {
  const kinds = partners(row), place = map.places[row], near = place ? nearest(row, 25) : [];
  const parts = [element("h2", map.names[row]), ...kinds.flatMap(({title, colour, items}) => listed(title, colour, items))];
  if (parts.length === 1) parts.push(element("p", "It has no known or inferred partners."));
  if (!place) parts.push(element("p", "It is not on the map: it has no description, or is filtered out."));
  panel.replaceChildren(...parts, ...listed("Nearest on the map", "#7b8794", near.slice(0, 8).map(([other]) => [other, ""])));
  const onMap = (items) => (place ? items.map(([other]) => other).filter((other) => map.places[other]) : []);
  picture.links = kinds.map((kind) => ({...kind, pairs: onMap(kind.items).map((other) => [row, other])}));
  picture.marked = place ? [...new Set([row, ...kinds.flatMap(({items}) => onMap(items))])] : [];
  if (zoom && near.length) picture.show(place, 2.6 * near.at(-1)[1]);
  picture.redraw();
}

function matches() {
  const typed = fold(search.value), id = search.value.trim().toLowerCase();
  const fit = (row) => (folded[row] === typed || map.ids[row].toLowerCase() === id ? 0 : folded[row].startsWith(typed) ? 1 : 2);
  const hits = typed ? [...folded.keys()].filter((row) => folded[row].includes(typed) || fit(row) === 0) : [];
  return hits.map((row) => [row, fit(row)]).sort((a, b) => a[1] - b[1] || links[b[0]] - links[a[0]]).map(([row]) => row);
}

function showMatches() {
  const hits = matches(), more = hits.length > 8 ? `and ${hits.length - 8} more` : "";
  const said = search.value.trim() && !hits.length ? "No company has that in its name." : more;
  byId("found").replaceChildren(...hits.slice(0, 8).map((row) => choice(map.names[row], () => choose(row, true))), element("li", said));
  if (hits.length === 1) choose(hits[0], true);
}

function showTip(point) {
  const row = point && picture.rowAt(point);
  tip.hidden = row === undefined;
  if (tip.hidden) return;
  tip.textContent = [map.names[row], map.values[row]].filter(Boolean).join("\n");
  // It goes towards the middle of the frame, so that it is never cut off.
  const side = (at, size, near, far) => (at < size / 2 ? `${near}: ${at + 12}px` : `${far}: ${size - at + 12}px`);
  tip.style = `${side(point[0], picture.size[0], "left", "right")}; ${side(point[1], picture.size[1], "top", "bottom")}`;
}

unpacked(data).then((contents) => {
  map = contents;
  folded = map.names.map(fold);
  links = map.names.map((_, row) => map.relations.reduce((sum, {known}) => sum + known[row].length, 0));
  const bestKnownFirst = [...folded.keys()].filter((row) => map.places[row]).sort((a, b) => links[b] - links[a]);
  picture = new Picture(byId("map"), byId("labels"), map, bestKnownFirst);
  const clicked = (point) => {
    const row = picture.rowAt(point);
    if (row !== undefined) choose(row, false);
  };
  followGestures(byId("map"), picture, {clicked, pointed: showTip});
  search.addEventListener("input", showMatches);
  search.addEventListener("keydown", (event) => event.key === "Enter" && matches().slice(0, 1).forEach((row) => choose(row, true)));
  byId("zoom-in").onclick = () => picture.move(2);
  byId("zoom-out").onclick = () => picture.move(0.5);
  byId("whole").onclick = () => picture.showAll();
  byId("save").onclick = () => element("a", "", {href: picture.saved(document.title), download: "map.png"}).click();
  showMatches();
});
