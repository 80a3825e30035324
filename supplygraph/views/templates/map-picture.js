// The map's dots, lines and names. A company is its row in the page's lists.
const LABEL_HEIGHT = 14, CELL = 2, MOST_LABELS_TRIED = 2000;
const labelFont = (bold) => `${bold ? "bold " : ""}12px system-ui, sans-serif`;

function fillDot(pen, x, y, radius) {
  // A square is far quicker to draw, and looks the same when it is this small.
  if (radius < 2.5) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

class Picture {
  // `placed` are the rows that have a place, in the order in which they get a name.
  constructor(canvas, layer, map, placed) {
    Object.assign(this, {canvas, layer, map, placed, pen: canvas.getContext("2d"), marked: [], links: [], labels: []});
    this.radius = placed.length < 200 ? 5 : placed.length < 5000 ? 3 : 1.5;
    this.reach = [0, 1].map((axis) => placed.reduce((most, row) => Math.max(most, map.places[row][axis]), 0));
    this.showAll();
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  get size() { return [this.canvas.clientWidth, this.canvas.clientHeight]; }

  // `span` is how much of the map the frame's shorter side shows, around `centre`.
  show(centre, span) {
    Object.assign(this, {centre: [...centre], span: Math.min(Math.max(span, 20), 500_000)});
    this.redraw();
  }

  showAll() {
    const shorter = Math.min(...this.size);
    this.wholeSpan = 1.12 * Math.max(...this.size.map((side, axis) => this.reach[axis] * shorter / side), 20);
    this.show(this.reach.map((most) => most / 2), this.wholeSpan);
  }

  // Zoom by `factor` around a point of the frame, and then move by some pixels.
  move(factor, point = this.size.map((side) => side / 2), by = [0, 0]) {
    const size = this.size, before = this.span / Math.min(...size), after = before / factor;
    this.show(this.centre.map((middle, k) => middle + (point[k] - size[k] / 2) * (before - after) - by[k] * after), this.span / factor);
  }

  // Return a function from a row to its point in the frame.
  projection() {
    const [width, height] = this.size, scale = Math.min(width, height) / this.span, [x, y] = this.centre, {places} = this.map;
    return (row) => [(places[row][0] - x) * scale + width / 2, (places[row][1] - y) * scale + height / 2];
  }

  rowAt([x, y]) {
    const point = this.projection();
    let best, least = 14;
    for (const row of this.placed) {
      const [a, b] = point(row), far = Math.hypot(a - x, b - y);
      if (far < least) [best, least] = [row, far];
    }
    return best;
  }

  redraw() {
    cancelAnimationFrame(this.waiting);
    this.waiting = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const {pen, map} = this, [width, height] = this.size, point = this.projection();
    Object.assign(this.canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
    pen.scale(devicePixelRatio, devicePixelRatio);
    const stroke = (pairs, strokeStyle, lineWidth, dash = []) => {
      Object.assign(pen, {strokeStyle, lineWidth}).setLineDash(dash);
      for (const [a, b] of pairs) {
        pen.beginPath();
        pen.moveTo(...point(a));
        pen.lineTo(...point(b));
        pen.stroke();
      }
    };
    stroke(map.lines, `rgba(60, 70, 90, ${map.lines.length < 300 ? 0.25 : 0.07})`, 0.7);
    for (const {pairs, colour, dash} of this.links) stroke(pairs, colour, 2, dash);
    const radius = Math.min(5, this.radius * Math.max(1, this.wholeSpan / this.span) ** 0.4);
    this.dots = this.placed.map((row) => [...point(row), row]).filter(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height);
    // The last group is that of the companies with no colour, which go underneath.
    for (const [group, [, colour]] of [...map.legend.entries()].reverse()) {
      pen.fillStyle = colour;
      for (const [x, y] of this.dots.filter((dot) => map.groups[dot[2]] === group)) fillDot(pen, x, y, radius);
    }
    Object.assign(pen, {strokeStyle: "#000"}).setLineDash([]);
    this.marked.forEach((row, place) => {
      pen.lineWidth = place ? 1 : 2.5;
      pen.beginPath();
      pen.arc(...point(row), radius + (place ? 1 : 3), 0, 2 * Math.PI);
      pen.stroke();
    });
    this.labels = this.fitLabels(radius);
    this.layer.replaceChildren(...this.labels.map(({name, x, y, bold}) =>
      element("span", name, {className: bold ? "marked" : "", style: `left: ${x}px; top: ${y}px`})));
  }

  // A name goes where it covers no dot and no other name. Only the chosen company's and its partners' may cover dots.
  fitLabels(radius) {
    const [width, height] = this.size, across = Math.ceil(width / CELL) + 1, marked = new Set(this.marked), labels = [];
    const covered = new Uint8Array(across * (Math.ceil(height / CELL) + 1)), DOT = 1, NAME = 2;
    const cells = (left, top, right, bottom, visit) => {
      for (let y = Math.max(0, Math.floor(top / CELL)); y <= Math.min(bottom, height) / CELL; y++) {
        for (let x = Math.max(0, Math.floor(left / CELL)); x <= Math.min(right, width) / CELL; x++) visit(y * across + x);
      }
    };
    for (const [x, y] of this.dots) cells(x - radius, y - radius, x + radius, y + radius, (cell) => { covered[cell] = DOT; });
    const ownFirst = this.marked.flatMap((row) => this.dots.filter((dot) => dot[2] === row));
    for (const [x, y, row] of [...ownFirst, ...this.dots.filter((dot) => !marked.has(dot[2])).slice(0, MOST_LABELS_TRIED)]) {
      const whole = this.map.names[row], name = whole.length > 28 ? `${whole.slice(0, 27)}…` : whole, bold = marked.has(row);
      this.pen.font = labelFont(bold);
      const length = this.pen.measureText(name).width, gap = radius + (bold ? 5 : 3), middle = y - LABEL_HEIGHT / 2;
      const spots = [[x + gap, middle], [x - gap - length, middle]];
      for (const top of [y - gap - LABEL_HEIGHT, y + gap]) spots.push([x - length / 2, top], [x, top], [x - length, top]);
      let best, least = bold ? Infinity : 1;
      for (const [left, top] of spots.filter(([a, b]) => a >= 0 && b >= 0 && a + length <= width && b + LABEL_HEIGHT <= height)) {
        let cost = 0;
        cells(left, top, left + length, top + LABEL_HEIGHT, (cell) => { cost += covered[cell] === NAME ? Infinity : covered[cell]; });
        if (cost < least) [best, least] = [[left, top], cost];
      }
      if (!best) continue;
      cells(best[0] - 4, best[1], best[0] + length + 4, best[1] + LABEL_HEIGHT, (cell) => { covered[cell] = NAME; });
      labels.push({name, x: best[0], y: best[1], bold});
    }
    return labels;
  }

  // Return what the frame shows as a PNG's address, with the names, and below them the title and the legend.
  saved(title) {
    const [width, height] = this.size, legend = this.map.legend.length > 1 ? this.map.legend : [];
    const columns = Math.max(1, Math.floor(width / 220)), below = 30 + 18 * Math.ceil(legend.length / columns);
    const copy = Object.assign(document.createElement("canvas"), {width: 2 * width, height: 2 * (height + below)});
    const pen = copy.getContext("2d");
    pen.scale(2, 2);
    Object.assign(pen, {fillStyle: "#fff", strokeStyle: "#fff", lineWidth: 3, textBaseline: "top"}).fillRect(0, 0, width, height + below);
    pen.drawImage(this.canvas, 0, 0, width, height);
    const write = (text, x, y, {bold, colour = "#1f2933", room = width}) => {
      Object.assign(pen, {font: labelFont(bold), fillStyle: colour}).strokeText(text, x, y, room);
      pen.fillText(text, x, y, room);
    };
    for (const {name, x, y, bold} of this.labels) write(name, x, y + 1, {bold});
    write(title, 8, height + 8, {bold: true, room: width - 16});
    legend.forEach(([name, colour], place) => {
      const x = 8 + 220 * (place % columns), y = height + 28 + 18 * Math.floor(place / columns);
      write("●", x, y, {colour});
      write(name, x + 14, y, {room: 200});
    });
    return copy.toDataURL();
  }
}
