const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const STAGES = ["source", "surface", "packed", "core", "wasm"];

/** All of the user's text enters the page here, and only ever as text. */
const element = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

const holds = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];
const same = (one, other) => holds(one, other) && holds(other, one);

/** For each stage, the elements that have a `span`. */
const pieces = {};

function fill(stage, pane) {
  const code = $(stage).querySelector(".code");
  code.replaceChildren(...code.querySelectorAll(".columns"));
  pieces[stage] = [];
  if (!pane) return code.append(element("p", "remark", "A program with errors is not compiled."));
  for (const line of pane.lines) {
    const row = code.appendChild(element("div", "line"));
    for (const [text, className, span] of line) {
      const piece = row.appendChild(Object.assign(element("span", className, text), { span }));
      if (span) pieces[stage].push(piece);
    }
  }
  if (pane.folded) {
    const fold = code.appendChild(element("details", ""));
    fold.append(element("summary", "", `Library code (${pane.folded})`));
    fold.addEventListener("toggle", () => fold.append(element("div", "", pane.library)), { once: true });
  }
  if (stage === "core" && data.libraries.length) {
    const fold = code.appendChild(element("details", ""));
    fold.append(element("summary", "", `Library modules (${data.libraries.length})`), data.libraries.join("\n"));
  }
}

document.title = `${data.title}: stages`;
$("title").textContent = data.title;
STAGES.forEach((stage) => fill(stage, data[stage]));

const isMessage = (piece) => piece.matches(".error, .warning, .detail");
const types = new Map(data.types.map(([start, end, type]) => [`${start},${end}`, type]));
/** The span of every construct, shortest first. */
const constructs = [...new Map(STAGES.slice(1).flatMap((stage) => pieces[stage]).map(({ span }) => [`${span}`, span])).values()]
  .sort((one, other) => one[1] - one[0] - (other[1] - other[0]));
const around = (span) => constructs.find((construct) => holds(construct, span) && !same(construct, span));

/** What is lit, after the narrower spans that it was widened from. */
let trail = [];
let lit = [];

/** Scrolls a pane so that an element shows, unless it already does. */
function reveal(piece) {
  const code = piece.closest(".code");
  const [top, left] = [piece.offsetTop - code.scrollTop, piece.offsetLeft - code.scrollLeft];
  const margin = 2 * piece.offsetHeight;
  if (top < margin || top > code.clientHeight - margin) code.scrollTop += top - code.clientHeight / 4;
  if (left < 0 || left > 0.75 * code.clientWidth) code.scrollLeft += left - code.clientWidth / 2;
}

/** Lights a span in every pane, and scrolls all of them but the one that is being pointed at. */
function light(span, pointed) {
  lit.forEach((piece) => piece.classList.remove("within", "exact"));
  lit = [];
  $("chosen").replaceChildren();
  if (!span) return;
  for (const stage of STAGES) {
    const within = pieces[stage].filter((piece) => holds(span, piece.span) && !isMessage(piece));
    let exact = stage === "source" ? within : within.filter((piece) => same(span, piece.span));
    // A variable or a constant has no instructions of its own, so those that use it stand in.
    let near = [];
    for (let outer = span; stage === "wasm" && !within.length && !near.length && (outer = around(outer)); ) {
      near = pieces.wasm.filter((piece) => same(outer, piece.span));
    }
    [...within, ...near].forEach((piece) => (piece.classList.add("within"), lit.push(piece)));
    exact.forEach((piece) => piece.classList.add("exact"));
    const first = exact[0] ?? within[0] ?? near[0];
    if (first && stage !== pointed) reveal(first);
    if (stage === "source") describe(span, within);
  }
}

function describe(span, source) {
  const gap = (piece, index) => (index && source[index - 1].span[1] !== piece.span[0] ? " " : "");
  const text = source.map((piece, index) => gap(piece, index) + piece.textContent).join("").replace(/\s+/g, " ");
  const type = types.get(`${span}`);
  $("chosen").append(text.length > 48 ? `${text.slice(0, 47)}…` : text, element("b", "type", type ? ` : ${type}` : ""));
}

function choose({ target }) {
  const stage = target.closest("section")?.id;
  let span = target.span;
  if (span && stage === "source" && !isMessage(target)) span = constructs.find((construct) => holds(construct, span));
  if (span) light((trail = [span])[0], stage);
  return span;
}

const pin = (isPinned) => document.body.classList.toggle("pinned", isPinned);
const main = document.querySelector("main");
// Scrolling moves text under a resting pointer, which must not change the choice.
let pointed;
main.onpointermove = (event) => {
  if (event.target !== pointed && !document.body.matches(".pinned")) choose(event);
  pointed = event.target;
};
main.onclick = (event) => {
  const [before, wasPinned] = [trail.at(-1), document.body.matches(".pinned")];
  const span = choose(event);
  pin(Boolean(span) && !(wasPinned && same(span, before)));
};

document.onkeydown = (event) => {
  if (!trail.length) return;
  if (event.key === "ArrowUp") trail.push(...[around(trail.at(-1))].filter(Boolean));
  else if (event.key === "ArrowDown") trail.length = Math.max(1, trail.length - 1);
  else if (event.key === "Escape") trail = [];
  else return;
  event.preventDefault();
  pin(trail.length > 0);
  light(trail.at(-1));
};

$("optimise").onchange = ({ target }) => {
  fill("wasm", target.checked ? data.optimised : data.wasm);
  light(trail.at(-1));
};

for (const stage of STAGES) {
  const button = element("button", "", $(stage).querySelector("b").textContent);
  button.style.setProperty("--accent", getComputedStyle($(stage)).getPropertyValue("--accent"));
  button.ariaPressed = true;
  button.onclick = () => {
    button.ariaPressed = !($(stage).hidden = !$(stage).hidden);
    const count = $("later").querySelectorAll("section:not([hidden])").length;
    [$("later").dataset.count, $("later").hidden] = [count, count === 0];
    light(trail.at(-1));
  };
  $("stages").append(...(stage === "source" ? [] : ["→"]), button);
}

const root = document.documentElement;
let zoom = 1;
$("larger").onclick = () => root.style.setProperty("--zoom", (zoom *= 1.15));
$("smaller").onclick = () => root.style.setProperty("--zoom", (zoom /= 1.15));
$("theme").onclick = () => root.classList.toggle("dark");
