// The layer over the map: it lights the places that can be picked, reports clicks, and draws orders.
"use strict";

class Board {
  static FINGER = 22; // screen pixels by which a click may miss

  constructor(svg, spots, onPick) {
    this.svg = svg;
    this.spots = new Map(spots.map((spot) => [spot.name, spot]));
    this.unit = svg.viewBox.baseVal.width / 100;
    this.offered = [];
    svg.addEventListener("click", (event) => {
      // A piece comes before the ground that it overhangs, as a fleet does the sea off its coast.
      const piece = 1.8 * this.unit * svg.getScreenCTM().a;
      const name = this.nearest(event, piece) ?? event.target.dataset.spot ?? this.nearest(event, Board.FINGER);
      if (name !== undefined) onPick(name);
    });
  }

  // `offered` and `picked` are names of spots. An order is its spots, its number, and whether it aids.
  show(offered, picked, orders, colour) {
    this.offered = [...this.spots.values()].filter((spot) => offered.includes(spot.name));
    this.svg.replaceChildren();
    this.svg.style.setProperty("--seat", colour || "#c33");
    this.svg.style.setProperty("--unit", `${this.unit}px`);
    if (picked.length) this.dimAllBut([...this.offered, ...this.known(picked)]);
    for (const spot of this.offered) {
      const shape = this.add("path", { class: "offered", d: spot.outline, "data-spot": spot.name });
      this.add("title", {}, shape).textContent = spot.title;
    }
    for (const spot of this.known(picked)) this.add("path", { class: "picked", d: spot.outline });
    for (const order of orders) this.draw(order);
    for (const order of orders) this.label(order);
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

  nearest(event, within) {
    const toScreen = this.svg.getScreenCTM();
    const distance = (spot) => {
      const { x, y } = new DOMPoint(...spot.centre).matrixTransform(toScreen);
      return Math.hypot(x - event.clientX, y - event.clientY);
    };
    return this.offered.filter((spot) => distance(spot) < within).sort((a, b) => distance(a) - distance(b))[0]?.name;
  }

  draw({ spots, aids }) {
    const [start, ...rest] = this.known(spots).map((spot) => spot.centre);
    if (!start) return;
    if (!rest.length) {
      this.stroke(this.ring(start, 2.6));
    } else if (aids) {
      const [from, to] = [rest[0], rest.at(-1)];
      const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
      if (from === to) {
        this.stroke(`M${this.towards(start, to, 2)} ${this.towards(to, start, 3.6)}${this.ring(to, 3.6)}`, "aid");
      } else {
        this.arrow([from, to], "aid");
        this.stroke(`M${this.towards(start, middle, 2)} ${middle}`, "aid");
        this.stroke(this.ring(middle, 0.5));
      }
    } else {
      this.arrow([start, ...rest]);
    }
  }

  label({ spots, number }) {
    const [spot] = this.known(spots);
    if (!spot) return;
    const [x, y] = [spot.centre[0] + 2.2 * this.unit, spot.centre[1] - 2.2 * this.unit];
    this.add("circle", { class: "badge", cx: x, cy: y, r: 1.3 * this.unit });
    this.add("text", { x, y }).textContent = number;
  }

  arrow(points, kind) {
    const from = points.at(-2);
    const tip = this.towards(points.at(-1), from, 1);
    const back = Math.atan2(from[1] - tip[1], from[0] - tip[0]);
    const barb = (turn) => [tip[0] + 1.6 * this.unit * Math.cos(back + turn), tip[1] + 1.6 * this.unit * Math.sin(back + turn)];
    this.stroke(`M${this.towards(points[0], points[1], 1.8)} ${points.slice(1, -1).join(" ")} ${tip}`, kind);
    this.stroke(`M${barb(0.5)} ${tip} ${barb(-0.5)}Z`, "head");
  }

  ring([x, y], units) {
    const r = units * this.unit;
    return `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  }

  towards([x, y], [toX, toY], units) {
    const share = Math.min((units * this.unit) / (Math.hypot(toX - x, toY - y) || 1), 0.4);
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
