// Ordering by clicking. A legal order is a path of picks, each a spot on the map or a button, and only
// picks that lead to an order are offered. Nothing here knows a game's rules, or ever sees a password.
"use strict";

(() => {
  const element = (id) => document.getElementById(id);
  const form = element("orders");
  const page = form.dataset;
  const seats = element("seat");

  let board = null;
  let picks = []; // each {spot} or {label}
  let choices = []; // each {order, path, slot, most, aids}; a path is numbers of picks
  let path = []; // the picks so far
  let chosen = [];

  // What can be picked.

  function fits(choice) {
    if (choice.slot !== null && chosen.some((other) => other.slot === choice.slot)) return true;
    return choice.most === null ? !chosen.includes(choice) : chosen.length < choice.most;
  }

  const along = (start) => choices.filter((choice) => start.every((pick, n) => choice.path[n] === pick) && fits(choice));
  const after = (start) => [...new Set(along(start).map((choice) => choice.path[start.length]))].filter((pick) => pick >= 0);
  const spotsOf = (some) => some.map((pick) => picks[pick].spot).filter((spot) => spot !== undefined);
  const nameOf = (pick) => picks[pick].label ?? board?.spots.get(picks[pick].spot)?.title ?? picks[pick].spot;

  // Where only buttons follow, the first that leads on to the map may be skipped: a unit, then where it moves.
  function shortCut() {
    const next = after(path);
    return path.length && !spotsOf(next).length ? next.find((pick) => spotsOf(after([...path, pick])).length) : undefined;
  }

  function pick(...more) {
    path.push(...more);
    const whole = along(path).find((choice) => choice.path.length === path.length);
    if (whole) {
      const place = whole.slot === null ? -1 : chosen.findIndex((other) => other.slot === whole.slot);
      chosen[place < 0 ? chosen.length : place] = whole;
      path = [];
    }
    show(whole);
  }

  function pickSpot(name) {
    const skipped = shortCut() === undefined ? [] : [shortCut()];
    pick(...skipped, after([...path, ...skipped]).find((next) => picks[next].spot === name));
  }

  function undo() {
    path.pop();
    show();
  }

  // What is shown.

  function make(tag, text, properties = {}) {
    return Object.assign(document.createElement(tag), { textContent: text }, properties);
  }

  function showPicks(added) {
    const next = after(path);
    const skipped = shortCut();
    const places = next.filter((each) => "spot" in picks[each]).sort((a, b) => nameOf(a).localeCompare(nameOf(b), "en", { numeric: true }));
    const ordered = path.length ? [] : chosen.map((choice) => choice.path[0]);
    const button = (each) => make("button", nameOf(each), { className: ordered.includes(each) ? "done" : "", onclick: () => pick(each) });
    element("picks").replaceChildren(...places.map(button), ...next.filter((each) => "label" in picks[each]).map(button));
    element("undo").hidden = !path.length;

    let question = path.length ? page.pickNext : next.length ? page.pickFirst : page.pickFull;
    if (board && skipped !== undefined) question = `${page.pickShortCut} “${nameOf(skipped)}”:`;
    const lead = added ? `${page.added} ${added.order}.` : path.map(nameOf).join(" › ");
    element("prompt").replaceChildren(make("b", lead), " ", question);

    const offered = spotsOf(skipped === undefined ? next : after([...path, skipped]));
    const orders = chosen.map((choice, n) => ({ spots: spotsOf(choice.path), aids: choice.aids, number: n + 1 }));
    board?.show(offered, spotsOf(path), orders, seats.selectedOptions[0].dataset.colour);
  }

  function row(choice, place) {
    const item = make("li", "");
    const remove = () => {
      chosen.splice(place, 1);
      path = [];
      show();
    };
    item.append(
      make("code", choice.order),
      make("small", choice.path.map(nameOf).join(" › ")),
      make("button", "×", { ariaLabel: `${page.remove} ${choice.order}`, title: page.remove, onclick: remove }),
    );
    return item;
  }

  // The PHASE line has the judge refuse orders from a page that is out of date.
  function showMail() {
    const lines = [`PHASE ${page.phase}`, ...chosen.map((choice) => choice.order), ...(element("ready").checked ? ["READY"] : [])];
    const body = [`SIGNON ${seats.value}@${page.game} ${page.password}`, ...lines, "SIGNOFF", ""].join("\r\n");
    const to = encodeURIComponent(page.address).replace("%40", "@");
    element("send").href = `mailto:${to}?subject=${encodeURIComponent(page.subject)}&body=${encodeURIComponent(body)}`;
    Object.assign(element("text"), { value: lines.join("\n") + "\n", rows: lines.length + 1 });
    element("copied").textContent = "";
  }

  function show(added) {
    const focused = document.activeElement;
    showPicks(added);
    element("chosen").replaceChildren(...chosen.map(row));
    element("draft").hidden = !chosen.length;
    showMail();
    if (!focused.isConnected || focused.hidden) (element("picks").firstChild ?? element("prompt")).focus({ preventScroll: true });
    keep("sessionStorage", seats.selectedOptions[0].dataset.file, chosen.map((choice) => choice.order));
  }

  // The seat is remembered, and the draft for as long as the tab lasts. A browser may forbid both.

  function keep(storage, key, value) {
    try {
      window[storage].setItem(`judge ${page.game} ${key}`, JSON.stringify(value));
    } catch {}
  }

  function kept(storage, key) {
    try {
      return JSON.parse(window[storage].getItem(`judge ${page.game} ${key}`));
    } catch {
      return null;
    }
  }

  function load(file) {
    return new Promise((resolve, reject) => {
      const script = make("script", "", { src: file, onload: () => resolve(script.data), onerror: reject });
      document.head.append(script);
    });
  }

  async function takeSeat() {
    const { file } = seats.selectedOptions[0].dataset;
    [choices, path, chosen] = [[], [], []];
    element("picks").replaceChildren();
    element("prompt").textContent = "";
    element("draft").hidden = element("undo").hidden = true;
    board?.show([], [], []);
    keep("localStorage", "seat", seats.value);
    if (!file) return;
    let menu, spots;
    try {
      [menu, spots] = await Promise.all([load(file), !board && page.spots && load(page.spots)]);
    } catch {
      element("prompt").textContent = page.stale;
      return;
    }
    if (spots) board ??= new Board(element("board"), spots, pickSpot);
    if (file !== seats.selectedOptions[0].dataset.file) return; // another seat was chosen meanwhile
    picks = menu.picks;
    choices = menu.choices.map(([order, path, slot, most, aids]) => ({ order, path, slot, most, aids }));
    chosen = (kept("sessionStorage", file) ?? []).map((order) => choices.find((choice) => choice.order === order)).filter(Boolean);
    show();
  }

  async function copy() {
    const text = element("text");
    text.select();
    // Only a page served by HTTPS has `navigator.clipboard`.
    const done = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
    if (done || document.execCommand("copy")) element("copied").textContent = page.copied;
  }

  seats.addEventListener("change", takeSeat);
  element("undo").addEventListener("click", undo);
  element("ready").addEventListener("change", showMail);
  element("copy").addEventListener("click", copy);
  document.addEventListener("keydown", (event) => event.key === "Escape" && path.length && undo());
  form.hidden = false;
  const remembered = [...seats.options].find((option) => option.value === kept("localStorage", "seat"));
  if (remembered) {
    remembered.selected = true;
    takeSeat();
  }
})();
