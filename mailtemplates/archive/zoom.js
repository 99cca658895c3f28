// The zoomed map: it opens on the reader's own pieces, keeps its place from page to page, and is panned by the
// arrow keys. A place is [x, y] in the pixels of the picture.
"use strict";

window.Zoom = (() => {
  const KEY_STEP = 80;
  const LEGIBLE = 10; // the least height of a name on the screen
  const box = document.getElementById("zoom");
  const frame = document.querySelector(".window");
  const key = `judge ${frame.closest(".map").dataset.game} zoom`;
  const size = document.getElementById("board").viewBox.baseVal;
  const scale = () => frame.scrollWidth / size.width;
  let view = {}; // `on` once it has been set, the place it is `at`, and the reader's `home`

  // A browser may forbid storage.
  try {
    view = JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {}

  function remember(change) {
    Object.assign(view, change);
    try {
      sessionStorage.setItem(key, JSON.stringify(view));
    } catch {}
  }

  function centre([x, y]) {
    frame.scrollTo(x * scale() - frame.clientWidth / 2, y * scale() - frame.clientHeight / 2);
    remember({ at: [x, y] });
  }

  function notePlace() {
    const at = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
    if (box.checked) remember({ at: at.map((value) => value / scale()) });
  }

  // The middle of as many of the places as fit in one view.
  function thickest(places) {
    const reach = [frame.clientWidth, frame.clientHeight].map((length) => (0.8 * length) / scale());
    const within = (corner) => places.filter((place) => [0, 1].every((n) => place[n] >= corner[n] && place[n] <= corner[n] + reach[n]));
    const groups = places.flatMap(([x]) => places.map(([, y]) => within([x, y])));
    const most = groups.reduce((best, group) => (group.length > best.length ? group : best));
    return [0, 1].map((n) => (Math.min(...most.map((place) => place[n])) + Math.max(...most.map((place) => place[n]))) / 2);
  }

  const goHome = () => centre(view.home?.length ? thickest(view.home) : [size.width / 2, size.height / 2]);

  box.addEventListener("change", () => {
    remember({ on: box.checked });
    if (box.checked) goHome();
  });
  frame.addEventListener("scroll", notePlace);
  document.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const taken = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select, textarea, .wide");
    if (!way || taken || !box.checked) return;
    event.preventDefault();
    frame.scrollBy(way[0] * KEY_STEP, way[1] * KEY_STEP);
    notePlace();
  });
  box.checked = Boolean(view.on);
  if (view.on && view.at) centre(view.at);

  return {
    // A map whose names are too small zooms by itself, unless the reader has turned that off.
    setHome(seat, places, nameHeight) {
      const known = view.seat === seat && view.on;
      remember({ seat, home: places, on: view.on ?? (nameHeight * scale() < LEGIBLE || undefined) });
      box.checked = Boolean(view.on);
      if (view.on) known && view.at ? centre(view.at) : goHome();
    },

    reveal([x, y]) {
      const [left, top] = [x * scale() - frame.scrollLeft, y * scale() - frame.scrollTop];
      const inSight = left > 40 && top > 40 && left < frame.clientWidth - 40 && top < frame.clientHeight - 40;
      if (box.checked && !inSight) centre([x, y]);
    },
  };
})();
