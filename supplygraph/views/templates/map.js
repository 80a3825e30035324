const [plot, labels, search, found, panel] = ["map", "labels", "search", "found", "chosen"].map((id) => document.getElementById(id));
const rows = [...data.names.keys()], placed = rows.filter((row) => data.places[row]);
const fold = (text) => text.normalize("NFKD").replace(/[\p{M}'’.,]/gu, "").toLowerCase().trim();
const folded = data.names.map(fold);
const asText = (text) => text.replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const at = (some) => Object.fromEntries(["x", "y"].map((axis, k) => [axis, some.map((row) => data.places[row]?.[k] ?? null)]));
const lines = (pairs, line) => ({
  ...at(pairs.flatMap(([a, b]) => [a, b, null])), type: "scatter", mode: "lines", hoverinfo: "skip", line,
});

const links = new Uint32Array(rows.length);
for (const {known} of data.relations) for (const [row] of known) links[row]++;
const bestKnownFirst = [...placed].sort((a, b) => links[b] - links[a]);
const size = placed.length < 200 ? 10 : placed.length < 5000 ? 6 : 4;
const dots = data.colours.map((color, group) => {
  const own = placed.filter((row) => data.groups[row] === group);
  const hovertext = own.map((row) => [data.names[row], data.values[row]].filter(Boolean).map(asText).join("<br>"));
  return {...at(own), type: "scattergl", mode: "markers", marker: {color, size}, customdata: own, hovertext, hoverinfo: "text"};
}).reverse();
let marked = [];

// As many names as fit without touching: the chosen company's and its partners' first.
function drawLabels() {
  const [[left, right], [bottom, top]] = [plot.layout.xaxis.range, plot.layout.yaxis.range];
  const [width, height] = [plot.clientWidth, plot.clientHeight], taken = [], shown = [];
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = "bold 12px system-ui, sans-serif";
  let tried = 0;
  for (const row of new Set([...marked, ...bestKnownFirst])) {
    const x = (data.places[row][0] - left) / (right - left) * width, y = (top - data.places[row][1]) / (top - bottom) * height;
    if (x < 0 || x > width || y < 0 || y > height) continue;
    if (++tried > 1500) break;
    const isMarked = marked.includes(row), gap = isMarked || placed.length < 200 ? 1 : 14;
    const name = data.names[row].length > 28 ? `${data.names[row].slice(0, 27)}…` : data.names[row];
    const length = pen.measureText(name).width + 4;
    const spot = [[x + 7, y - 8], [x - 7 - length, y - 8], [x - length / 2, y - 23], [x - length / 2, y + 7]].find(([a, b]) =>
      a >= 0 && a + length <= width && b >= 0 && b + 16 <= height &&
      taken.every(([c, d, other]) => a > c + other + gap || c > a + length + gap || Math.abs(b - d) > 16 + gap));
    if (!spot) continue;
    taken.push([...spot, length]);
    shown.push(element("span", name, {className: isMarked ? "marked" : "", style: `left: ${spot[0]}px; top: ${spot[1]}px`}));
  }
  labels.replaceChildren(...shown);
}

function nearest(row, count) {
  const [x, y] = data.places[row];
  const far = (other) => Math.hypot(data.places[other][0] - x, data.places[other][1] - y);
  return placed.filter((other) => other !== row).map((other) => [other, far(other)]).sort((a, b) => a[1] - b[1]).slice(0, count);
}

function listed(title, colour, items) {
  const list = element("ul", "", {className: "choices"});
  list.append(...items.map(([row, note]) => choice(data.names[row] + note, () => choose(row, true))));
  return items.length ? [element("h3", `${title} (${items.length})`, {style: `border-color: ${colour}`}), list] : [];
}

function choose(row, zoom) {
  const traces = [], parts = [element("h2", data.names[row])], near = data.places[row] ? nearest(row, 25) : [];
  marked = [row];
  for (const {name, colour, known, likely} of data.relations) {
    for (const [kind, edges, dash] of [["Known", known, "solid"], ["Likely", likely, "dot"]]) {
      const own = edges.filter((edge) => edge[0] === row);
      traces.push(lines(own, {color: colour, width: 2, dash}));
      parts.push(...listed(`${kind} ${name}`, colour, own.map(([, other, chance]) => [other, chance ? ` (${chance})` : ""])));
      marked.push(...own.map((edge) => edge[1]));
    }
  }
  if (marked.length === 1) parts.push(element("p", "It has no known or inferred partners."));
  if (!data.places[row]) parts.push(element("p", "It is not on the map: it has no description, or is filtered out."));
  panel.replaceChildren(...parts, ...listed("Nearest on the map", "#7b8794", near.slice(0, 8).map(([other]) => [other, ""])));
  marked = marked.filter((own) => data.places[own]);
  traces.push({...at([row]), type: "scatter", mode: "markers", hoverinfo: "skip", marker: {symbol: "circle-open", size: 20, color: "#000", line: {width: 3}}});
  const layout = {...plot.layout};
  if (zoom && near.length) {
    const reach = Math.max(near.at(-1)[1], 0.01) * 1.3;
    ["xaxis", "yaxis"].forEach((axis, k) => {
      layout[axis] = {visible: false, range: [data.places[row][k] - reach, data.places[row][k] + reach]};
    });
    parts[0].after(choice("Show the whole map", () => Plotly.relayout(plot, {"xaxis.autorange": true, "yaxis.autorange": true})).firstChild);
  }
  Plotly.react(plot, [...dots, ...traces], layout).then(drawLabels);
}

function matches() {
  const typed = fold(search.value);
  const fit = (row) => (folded[row] === typed || fold(data.ids[row]) === typed ? 0 : folded[row].startsWith(typed) ? 1 : 2);
  const hits = typed ? rows.filter((row) => folded[row].includes(typed) || data.ids[row].toLowerCase() === typed) : [];
  return hits.map((row) => [row, fit(row)]).sort((a, b) => a[1] - b[1] || links[b[0]] - links[a[0]]).map(([row]) => row);
}

search.addEventListener("input", () => {
  const hits = matches(), more = hits.length > 8 ? `and ${hits.length - 8} more` : "";
  const said = search.value.trim() && !hits.length ? "No company has that in its name." : more;
  found.replaceChildren(...hits.slice(0, 8).map((row) => choice(data.names[row], () => choose(row, true))), element("li", said));
  if (hits.length === 1) choose(hits[0], true);
});
search.addEventListener("keydown", (event) => event.key === "Enter" && matches().slice(0, 1).forEach((row) => choose(row, true)));

const faint = {...lines(data.lines, {width: 0.7, color: `rgba(60, 70, 90, ${data.lines.length < 300 ? 0.25 : 0.07})`}), type: "scattergl"};
const layout = {
  xaxis: {visible: false}, yaxis: {visible: false}, margin: {l: 0, r: 0, t: 0, b: 0},
  showlegend: false, hovermode: "closest", dragmode: "pan",
};
Plotly.newPlot(plot, [faint, ...dots], layout, {...config("zoomIn2d", "zoomOut2d", "autoScale2d"), scrollZoom: true, displayModeBar: true}).then(() => {
  drawLabels();
  plot.on("plotly_relayouting", () => labels.replaceChildren());
  plot.on("plotly_relayout", drawLabels);
  plot.on("plotly_click", ({points}) => choose(points[0].customdata, false));
});
