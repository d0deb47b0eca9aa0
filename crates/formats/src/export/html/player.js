"use strict";
const $ = (id) => document.getElementById(id);
const film = JSON.parse($("film").textContent);
const rate = Number($("film").dataset.rate), unit = Number($("film").dataset.unit);
const seconds = (tick) => (tick / rate).toFixed(1);

function set(element, attributes) {
  for (const key in attributes) element.setAttribute(key, attributes[key]);
  return element;
}
// Names only ever go in as text.
function add(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  element.textContent = text;
  return set(element, attributes);
}
// The index of the last item that has begun by a tick, or -1.
function find(list, tick) {
  let low = 0, high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle][0] <= tick) low = middle + 1; else high = middle;
  }
  return low - 1;
}
const valueAt = (list, tick) => list[find(list, tick)]?.[1];

const edits = film.edits.map(([, fill, d]) => add($("edits"), "path", { fill, d }));
const actors = film.tracks.map((track) => {
  const fill = track.colour, size = Math.max(track.size, unit);
  const sight = track.is_guard && add($("sight"), "path", { fill, "fill-opacity": 0.24 });
  const group = add($("level"), "g", { class: "agent" });
  add(group, "title", {}, track.name);
  const d = track.is_guard ? "M.58 0L.22.29A.36.36 0 1 1 .22-.29z" : "M.36 0a.36.36 0 1 0 0 .01z";
  const body = add(group, "path", { d, fill, "stroke-width": 0.07 });
  if (film.tracks.length <= 24) {
    const transform = `translate(0 ${-0.55 * size}) scale(${0.024 * unit})`;
    add(group, "text", { transform, fill, "stroke-width": 5, "paint-order": "stroke" }, track.name);
  }
  const row = add($("agents"), "li");
  add(row, "b", { style: `color: ${getComputedStyle(body).fill}` }, `${track.name} `);
  return { track, size, sight, group, body, row, state: add(row, "span") };
});
const missiles = add($("level"), "path", { id: "missiles", "stroke-width": 0.25 * unit });
const lines = film.log.map(([tick, text]) => {
  const line = add(add($("log"), "li"), "button", { type: "button" }, `${seconds(tick)} s\u2002${text}`);
  line.onclick = () => seek(tick);
  return line;
});

let now = 0, isPlaying = false, lastFrame = null, lastLine = null;

// Where the map is larger than its view, as on a phone, the first agent that is no guard is kept in the middle.
function follow() {
  const lead = actors.find((it) => !it.track.is_guard) ?? actors[0], view = $("view").getBoundingClientRect();
  const at = lead?.group.getScreenCTM();
  if (at) $("view").scrollBy(at.e - view.x - view.width / 2, at.f - view.y - view.height / 2);
}

function show() {
  const tick = Math.floor(now);
  for (const { track, size, sight, group, body, row, state } of actors) {
    const index = find(track.places, tick), isThere = index >= 0 && tick <= track.places.at(-1)[0];
    group.style.display = row.style.display = isThere ? "" : "none";
    if (sight) set(sight, { d: (isThere && film.shapes[valueAt(track.sights, tick)]) || "" });
    if (!isThere) continue;
    const from = track.places[index], to = track.places[index + 1] ?? from;
    const part = (tick - from[0]) / (to[0] - from[0] || 1);
    const [x, y] = [1, 2].map((i) => (from[i] + (to[i] - from[i]) * part) / 100 + (track.size - 1) / 2);
    set(group, { transform: `translate(${x} ${y})` });
    set(body, { transform: `rotate(${valueAt(track.facings, tick) ?? 0}) scale(${size})` });
    state.textContent = valueAt(track.states, tick);
  }
  set(missiles, { d: valueAt(film.missiles, tick).map(([x, y]) => `M${x / 100} ${y / 100}h0`).join("") });
  edits.forEach((edit, i) => (edit.style.display = film.edits[i][0] <= tick ? "" : "none"));
  const line = find(film.log, tick);
  if (line !== lastLine) {
    lines.forEach((it, i) => it.classList.toggle("later", i > line));
    $("log").scrollTop = (lines[line]?.offsetTop ?? 0) - $("log").clientHeight / 2;
    lastLine = line;
  }
  follow();
  $("scrubber").value = tick;
  $("clock").textContent = `${seconds(tick)} / ${seconds(film.ticks)} s`;
  $("play").textContent = isPlaying ? "Pause" : "Play";
}

function seek(tick) {
  [now, isPlaying] = [Math.max(0, Math.min(tick, film.ticks)), false];
  show();
}
function toggle() {
  isPlaying = !isPlaying;
  if (isPlaying && now >= film.ticks) now = 0;
  show();
}
function frame(time) {
  if (isPlaying) {
    // A tab that has been hidden goes on from where it was.
    const passed = Math.min(time - (lastFrame ?? time), 250) / 1000;
    now = Math.min(now + passed * rate * $("speed").value, film.ticks);
    isPlaying = now < film.ticks;
    show();
  }
  lastFrame = time;
  requestAnimationFrame(frame);
}

$("play").onclick = toggle;
$("zoom").onclick = () => {
  $("zoom").textContent = $("view").classList.toggle("whole") ? "Zoom in" : "Whole map";
  follow();
};
$("scrubber").oninput = () => seek(Number($("scrubber").value));
document.onkeydown = (event) => {
  if (event.key !== " " || event.target.matches("button, select")) return;
  event.preventDefault();
  toggle();
};
if (matchMedia("(prefers-reduced-motion: reduce)").matches) show(); else toggle();
requestAnimationFrame(frame);
