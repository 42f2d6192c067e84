"use strict";
const steps = document.querySelectorAll(".step");
const moves = document.querySelectorAll(".move");
const byId = (id) => document.getElementById(id);
let current = 0;

function show(ply) {
  current = Math.max(0, Math.min(steps.length - 1, ply));
  steps.forEach((step, place) => step.classList.toggle("shown", place === current));
  moves.forEach((move, place) => move.classList.toggle("shown", place === current));
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("on").disabled = byId("last").disabled = current === steps.length - 1;
  byId("moves").scrollTop = moves[current].offsetTop - byId("moves").clientHeight / 2;
}

byId("named").onchange = (event) => byId("names").classList.toggle("shown", event.target.checked);
if (moves.length > 0) {
  const targets = { first: () => 0, back: () => current - 1, on: () => current + 1, last: () => steps.length - 1 };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "on", End: "last" };
  for (const [id, target] of Object.entries(targets)) byId(id).onclick = () => show(target());
  moves.forEach((move, ply) => (move.onclick = () => show(ply)));
  document.onkeydown = (event) => {
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(targets[keys[event.key]]());
  };
  show(0);
}
