// The parts that the phone and the television both draw. Text only ever reaches the page as text nodes, so a name is never markup.
// Whatever the television loads must run in Chromium 53, which tests/web/test_old_browsers.py checks.
"use strict";

const SIZES_OF_WHOLE_WORDS = [100, 90, 80, 70, 60]; // per cent, tried in turn
const SIZES_OF_BROKEN_WORDS = [70, 60, 52, 45, 38, 32];

const byId = (id) => document.getElementById(id);
const all = (selector, within) => Array.from((within || document).querySelectorAll(selector));

/** An element. `kind` is "tag.class.class"; children are nodes, texts, lists of them, or nothing. */
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  return fill(Object.assign(document.createElement(tag), { className: classes.join(" ") }), children);
}

function fill(node, children) {
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child instanceof Node) node.appendChild(child);
    else if (child || child === 0) node.appendChild(document.createTextNode(child));
  };
  node.textContent = "";
  add(children);
  return node;
}

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

/** Refills the element of this id with `build(data)`, but only if `data` has changed. Says whether it had. */
function draw(id, data, build) {
  const node = byId(id);
  const key = JSON.stringify([data]);
  if (node.drawn === key) return false;
  node.drawn = key;
  fill(node, data ? build(data) : null);
  return true;
}

/** A box whose size is the stylesheet's. `fitText` makes its text as small as it must be to show whole. */
const fitted = (kind, ...children) => el(`${kind}.fit`, el("span", children));

/** Fits the boxes that are new, or else `afresh` all of them. They go a size at a time together, so there are few layouts. */
function fitText(afresh) {
  let boxes = all(".fit").filter((box) => (afresh || !box.isFitted) && box.clientWidth > 0);
  const overflows = (box) => box.firstChild.offsetHeight > box.clientHeight || box.firstChild.scrollWidth > box.clientWidth;
  for (const box of boxes) box.isFitted = true;
  for (const [sizes, wrap] of [[SIZES_OF_WHOLE_WORDS, "normal"], [SIZES_OF_BROKEN_WORDS, "break-word"]]) {
    for (const size of sizes) {
      for (const box of boxes) styled(box.firstChild, { fontSize: `${size}%`, overflowWrap: wrap });
      boxes = boxes.filter(overflows);
    }
  }
}

window.addEventListener("resize", () => fitText(true));
if (document.fonts) document.fonts.onloadingdone = () => fitText(true);

const signed = (chips) => (chips > 0 ? `+${chips}` : String(chips).replace("-", "−"));
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
const chipsOf = (chips) => el(`span.chips.${chips < 0 ? "down" : chips > 0 ? "up" : "level"}`, signed(chips));

function coloured(node, seat) {
  if (seat) node.style.setProperty("--seat", seat.colour);
  return node;
}

const initial = (name) => Array.from(name)[0].toUpperCase();
const token = (seat) => coloured(el("span.token", seat.leading ? el("i.crown") : initial(seat.name)), seat);
const seatOf = (game, name) => game.seats.find((seat) => seat.name === name);

// Places in a grid of three by three.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

function die(shown) {
  const pips = PIPS[shown.face];
  const marks = pips ? pips.map((place) => el(`i.pip.p${place}`)) : shown.face === "star" ? el("i.star") : shown.face;
  const face = el(`span.face${shown.black ? ".black" : ""}${shown.scoring ? ".scoring" : ""}`, marks);
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", `${shown.black ? "black " : ""}${shown.face}`);
  return el("span.die", face, el("small", shown.note));
}

const dice = (shown) => shown.length > 0 && el("div.dice", shown.map(die));

/** Draws the last roll beside the dice kept before it. Dice land once, and not again when they are called another way. */
function drawThrow(id, game) {
  const node = byId(id);
  const lands = game && node.landed !== undefined && node.landed !== game.throw;
  node.landed = game && game.throw;
  draw(id, game && [game.thrower, game.kept, game.dice, game.throw], () => [
    game.thrower && fitted("p.thrower", game.thrower),
    el(
      `div.rolls${game.thrower ? ".passed" : ""}`,
      game.kept.length > 0 && el("div.kept", dice(game.kept), el("small.caption", "kept")),
      game.dice.length > 0 ? el(lands ? "div.roll.landing" : "div.roll", dice(game.dice)) : game.player && el("p.caption.no-dice", "Waiting for the dice")
    ),
  ]);
}

const figure = ([label, value]) => el("div.figure", el("small", label), el("b", value));

/** Whose turn it is, or who has won. `own` is what to say instead, if that is the reader. */
function turnBar(game, own) {
  const name = game.winner || game.player;
  const seat = seatOf(game, name);
  const words = own || (name ? [el("bdi.name", name), game.winner ? " wins" : "’s turn"] : "Between deals");
  return coloured(el("div.panel.turn", seat && token(seat), fitted("h1", words), fitted("small.about", game.title)), seat);
}

function seatRow(seat) {
  const row = el(
    `li.seat.${seat.status}${seat.leading ? ".leading" : ""}`,
    styled(el("i.bar"), { width: `${100 * seat.way}%` }),
    token(seat),
    fitted("div.name", el("bdi", seat.name)),
    seat.tab !== null && chipsOf(seat.tab),
    seat.word ? el("span.score.word", seat.word) : el("b.score", seat.score === null ? "–" : seat.score)
  );
  return coloured(row, seat);
}

const columns = (seats) => el("p.columns", seats.some((seat) => seat.tab !== null) && el("span", "tab"), el("span", "score"));
