// One seat's unsent orders and READY for one step. Every tab of the browser shares them. A browser may forbid
// storage, and then they last as long as the page.
"use strict";

class Draft {
  static read(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  static write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  }

  static dropOlder(game, step) {
    const start = `judge ${game} draft `;
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(start) && parseInt(key.slice(start.length)) < Number(step)) localStorage.removeItem(key);
      }
    } catch {}
  }

  constructor({ game, step, phase }, seat, choices, ready) {
    this.key = `judge ${game} draft ${step} ${phase} ${seat}`;
    this.choices = new Map(choices.map((choice) => [choice.order, choice]));
    this.chosen = [];
    this.ready = ready;
    this.begun = false; // a draft that has been emptied can be sent, and one never begun cannot
    this.load();
  }

  load() {
    const kept = Draft.read(this.key);
    this.earlier = [];
    if (!kept) return;
    this.chosen = kept.orders.map((order) => this.choices.get(order)).filter(Boolean);
    this.ready = kept.ready;
    this.begun = true;
  }

  save() {
    this.begun = true;
    Draft.write(this.key, { orders: this.chosen.map((choice) => choice.order), ready: this.ready });
  }

  rival(choice) {
    return choice.slot === null ? undefined : this.chosen.find((other) => other.slot === choice.slot);
  }

  fits(choice) {
    if (this.rival(choice)) return true;
    return choice.most === null ? !this.chosen.includes(choice) : this.chosen.length < choice.most;
  }

  // Whether the order lacks what it needs of the others.
  unmatched({ need }) {
    return Boolean(need) && this.chosen.some((other) => other.effects?.includes(need[0])) === Boolean(need[2]);
  }

  // The orders that would be skipped because others have used up what they need. See Way in contract.py.
  fallbacks() {
    const totals = {};
    const open = ([least]) => Object.entries(least).every(([name, value]) => (totals[name] ?? 0) >= value);
    const skipped = new Set();
    for (const choice of this.chosen.filter(({ ways }) => ways).sort((a, b) => (a.stage ?? 0) - (b.stage ?? 0))) {
      const way = choice.ways.find(open);
      if (!way) skipped.add(choice);
      for (const [name, change] of Object.entries(way?.[1] ?? {})) totals[name] = (totals[name] ?? 0) + change;
    }
    return skipped;
  }

  moveUp(place) {
    const chosen = [...this.chosen];
    chosen.splice(place - 1, 2, chosen[place], chosen[place - 1]);
    this.change(chosen);
  }

  add(choice) {
    const rival = this.rival(choice);
    this.change(rival ? this.chosen.map((other) => (other === rival ? choice : other)) : [...this.chosen, choice]);
  }

  remove(place) {
    this.change(this.chosen.filter((_, n) => n !== place));
  }

  change(chosen) {
    this.earlier.push(this.chosen);
    this.chosen = chosen;
    this.save();
  }

  undo() {
    this.chosen = this.earlier.pop() ?? this.chosen;
    this.save();
  }
}
