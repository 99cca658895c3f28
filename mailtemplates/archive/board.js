// The layer over the map: it lights the places that can be picked, reports clicks, and draws orders.
"use strict";

class Board {
  // Pieces in a square of 100, as the map draws them.
  static SHAPES = {
    shield: [[50, 8, 66, 14, 85, 15, 85, 50, 71, 79, 50, 93, 29, 79, 15, 50, 15, 15, 34, 14]],
    ship: [[7, 50, 93, 50, 76, 88, 24, 88], [50, 6, 80, 40, 21, 40]],
    cross: [[10, 10, 90, 90], [10, 90, 90, 10]],
  };

  constructor(svg, spots, onTap) {
    this.svg = svg;
    this.spots = new Map(spots.map((spot) => [spot.name, spot]));
    this.points = new Map(spots.flatMap((spot) => [[spot.name, spot.centre], ...Object.entries(spot.points)]));
    this.nameHeight = Math.min(...spots.map(({ label }) => (label ? label[3] - label[1] : Infinity)));
    this.canvas = document.createElement("canvas").getContext("2d");
    this.unit = svg.viewBox.baseVal.width / 100;
    svg.addEventListener("click", (event) => {
      const name = this.under(event);
      if (name !== undefined) onTap(name);
    });
  }

  // What was tapped, whether it is offered or not. A piece or a name comes before the ground that it overhangs.
  under(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const holds = (box) => box && x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];
    const off = ([left, top, right, bottom]) => Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2);
    const spots = [...this.spots.values()];
    const pieces = spots.flatMap((spot) => spot.pieces.filter(holds).map((box) => ({ name: spot.name, off: off(box) })));
    const ground = () => spots.findLast((spot) => this.canvas.isPointInPath(new Path2D(spot.outline), x, y));
    return (pieces.sort((a, b) => a.off - b.off)[0] ?? spots.find((spot) => holds(spot.label)) ?? ground())?.name;
  }

  // `offered` and `picked` are names of spots. An order is a choice with its `places` and its `number`.
  show(offered, picked, orders, colour) {
    this.svg.replaceChildren();
    this.svg.style.setProperty("--seat", colour || "#c33");
    this.svg.style.setProperty("--unit", `${this.unit}px`);
    if (picked.length) this.dimAllBut(this.known([...offered, ...picked]));
    for (const spot of this.known(offered)) {
      const shape = this.add("path", { class: "offered", d: spot.outline, "data-spot": spot.name });
      this.add("title", {}, shape).textContent = spot.title;
    }
    for (const spot of this.known(picked)) this.add("path", { class: "picked", d: spot.outline });
    const drawn = orders.map((order) => ({ ...order, line: this.centres(order.places) })).filter(({ line }) => line.length);
    for (const order of drawn) if (order.aids && order.line.length > 1) this.aid(order, drawn);
    for (const order of drawn) if (!order.aids || order.line.length === 1) this.act(order);
    const covered = [...this.spots.values()].map(({ label }) => label).filter(Boolean);
    for (const order of drawn) this.label(order, covered);
  }

  dimAllBut(spots) {
    const whole = { width: "100%", height: "100%" };
    const mask = this.add("mask", { id: "lit" });
    this.add("rect", { ...whole, fill: "white" }, mask);
    for (const spot of spots) this.add("path", { d: spot.outline, fill: "black" }, mask);
    this.add("rect", { ...whole, class: "veil", mask: "url(#lit)" });
  }

  known(names) {
    return names.map((name) => this.spots.get(name)).filter(Boolean);
  }

  centres(names) {
    return [...names].map((name) => this.points.get(name)).filter(Boolean);
  }

  act({ line, symbol }) {
    if (line.length > 1) return this.arrow(line);
    const [x, y] = line[0];
    const corner = (value, n) => (n % 2 ? y : x) + ((value - 50) * this.unit) / 26;
    const shape = Board.SHAPES[symbol]?.map((corners) => `M${corners.map(corner).join(" ")}Z`).join("");
    this.stroke(shape ?? this.ring(line[0], 2.3), symbol);
  }

  // A dotted line to the piece or the move that is helped. The move is drawn only if no order draws it.
  aid({ line: [start, ...rest], places }, orders) {
    const [from, to] = [rest[0], rest.at(-1)];
    const leadsThere = ({ places: [first, last] }) => first === places[1] && [places[2], ...Object.keys(this.spots.get(places[2]).points)].includes(last);
    const move = from === to ? undefined : orders.find((order) => !order.aids && leadsThere(order));
    if (from !== to && !move) this.arrow([from, to], "aid");
    const [tail, tip] = from === to ? [] : this.ends(move?.line ?? [from, to]);
    const end = tail ? this.towards(tip, tail, 3.2, 0.75) : this.towards(to, start, 2.2);
    const bend = tail ? this.bowed(start, end, from) : this.towards(start, end, Infinity);
    this.stroke(`M${this.towards(start, bend, 1.8, 0.9)}Q${bend} ${end}`, "aid");
    this.add("path", { class: "knot", d: this.ring(end, 0.65) });
  }

  // The bend of a curve from one point to another that keeps off a piece.
  bowed([x, y], [toX, toY], [pieceX, pieceY]) {
    const length = Math.hypot(toX - x, toY - y) || 1;
    const [acrossX, acrossY] = [(y - toY) / length, (toX - x) / length];
    const side = (pieceX - x) * acrossX + (pieceY - y) * acrossY;
    const bow = (side > 0 ? -2.5 : 2.5) * Math.max(3.5 * this.unit - Math.abs(side), 0);
    return [(x + toX) / 2 + acrossX * bow, (y + toY) / 2 + acrossY * bow];
  }

  // The number sits on the side of the piece that its line does not leave by, clear of names and other numbers.
  label({ line: [start, next], number }, covered) {
    const side = next && next[0] > start[0] ? -1 : 1;
    const [r, down] = [this.unit, next && next[1] < start[1] ? 1 : -1.6];
    const moves = [[0, 0], [0, 1], [1, 1], [-1, 1], [-2, 1], [1, 0], [0, 2], [-1, 2]];
    const places = moves.map(([out, away]) => [start[0] + side * (1.9 + 2.1 * out) * r, start[1] + (down + Math.sign(down) * 2.1 * away) * r]);
    const free = ([x, y]) => covered.every(([left, top, right, bottom]) => x + r < left || x - r > right || y + r < top || y - r > bottom);
    const [x, y] = places.find(free) ?? places[0];
    covered.push([x - r, y - r, x + r, y + r]);
    this.add("circle", { class: "badge", cx: x, cy: y, r: this.unit });
    this.add("text", { x, y }).textContent = number;
  }

  ends(points) {
    return [this.towards(points[0], points[1], 1.6, 0.25), this.towards(points.at(-1), points.at(-2), 0.8, 0.1)];
  }

  arrow(points, kind) {
    const [tail, tip] = this.ends(points);
    const from = points.length > 2 ? points.at(-2) : tail;
    const size = Math.min(1.7 * this.unit, 0.45 * Math.hypot(from[0] - tip[0], from[1] - tip[1]));
    const back = Math.atan2(from[1] - tip[1], from[0] - tip[0]);
    const behind = (turn, length) => [tip[0] + length * Math.cos(back + turn), tip[1] + length * Math.sin(back + turn)];
    this.stroke(`M${tail} ${points.slice(1, -1).join(" ")} ${behind(0, 0.8 * size)}`, kind);
    this.stroke(`M${behind(0.45, size)} ${tip} ${behind(-0.45, size)}Z`, "head");
  }

  ring([x, y], units) {
    const r = units * this.unit;
    return `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  }

  towards([x, y], [toX, toY], units, most = 0.4) {
    const share = Math.min((units * this.unit) / (Math.hypot(toX - x, toY - y) || 1), most);
    return [x + (toX - x) * share, y + (toY - y) * share];
  }

  stroke(d, kind = "") {
    this.add("path", { class: `casing ${kind}`, d });
    this.add("path", { class: `mark ${kind}`, d });
  }

  add(tag, attributes, parent = this.svg) {
    const element = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent.appendChild(element);
  }
}
