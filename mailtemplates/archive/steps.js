// The arrow keys follow the links to the phase before and after; with Shift, to the first and the present.
// While the map is zoomed, zoom.js takes the plain arrow keys first.
"use strict";

window.addEventListener("keydown", (event) => {
  const relations = event.shiftKey ? { ArrowLeft: "first", ArrowRight: "last" } : { ArrowLeft: "prev", ArrowRight: "next" };
  const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("#orders, .wide");
  if (!taken && relations[event.key]) document.querySelector(`.stepper a[rel=${relations[event.key]}]`)?.click();
});
