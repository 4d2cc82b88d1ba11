// What the phone and the television share: the live feed, and the parts that both draw.
// Text only ever reaches the page as text nodes, so a name is never markup.
// The syntax is ES2015, for the sake of old televisions.
"use strict";

const SILENT_MS = 12000; // the server speaks at least every 5 seconds
const RETRY_MS = 1000;
const GRACE_MS = 3000; // a break that is shorter than this is not mentioned
const LONG_NAME = 7; // letters

const byId = (id) => document.getElementById(id);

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

/** Refills the element of this id with `build(data)`, but only if `data` has changed. Says whether it had. */
function draw(id, data, build) {
  const node = byId(id);
  const key = JSON.stringify([data]);
  if (node.drawn === key) return false;
  node.drawn = key;
  fill(node, data ? build(data) : null);
  return true;
}

/** Calls `show` with all the sections whenever any changes. It connects again by itself, for ever. */
function follow(path, show) {
  const sections = {};
  let source, retry, warning;
  const connect = () => {
    if (source) source.close();
    source = new EventSource(path);
    again(SILENT_MS);
    warning = warning || setTimeout(() => (byId("offline").hidden = false), GRACE_MS);
    source.onerror = () => {
      source.close();
      again(RETRY_MS * (0.5 + Math.random())); // not every phone at once
    };
    source.onmessage = (event) => {
      again(SILENT_MS);
      warning = clearTimeout(warning);
      byId("offline").hidden = true;
      if (event.data !== "{}") show(Object.assign(sections, JSON.parse(event.data)));
    };
  };
  const again = (ms) => {
    clearTimeout(retry);
    retry = setTimeout(connect, ms);
  };
  // A phone that wakes has a dead connection, and has not been told.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return connect;
}

const signed = (chips) => (chips > 0 ? `+${chips}` : String(chips).replace("-", "−"));
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
const chipsOf = (chips) => el(`span.chips.${chips < 0 ? "down" : chips > 0 ? "up" : "level"}`, signed(chips));

function coloured(node, seat) {
  if (seat) node.style.setProperty("--seat", seat.colour);
  return node;
}

const token = (seat) => coloured(el("span.token", Array.from(seat.name)[0].toUpperCase()), seat);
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

/** The last roll, with whose it was once the turn has passed, and the dice set aside before it. */
function rolled(game) {
  const passed = game.dice_owner && game.dice_owner !== game.player;
  return [
    game.result && !game.winner && el("h2", game.result),
    passed && el("p.caption", `${game.dice_owner}’s dice${game.outcome ? `: ${game.outcome}` : ""}`),
    dice(game.dice) || el("p.caption.waiting", "Waiting for the dice"),
    game.kept.length > 0 && el("div.kept", el("span.caption", "Kept"), dice(game.kept)),
  ];
}

function figures(game) {
  const pot = game.pot === null ? [] : [[game.winner ? "Won" : "Pot", game.pot]];
  return pot.concat(game.facts, game.odds).map((row) => el("div.figure", el("small", row[0]), el("b", row[row.length - 1])));
}

function turnBar(game, you) {
  const name = game.winner || game.player;
  const seat = seatOf(game, name);
  const [own, other] = game.winner ? ["You win!", " wins!"] : ["Your turn", "’s turn"];
  const words = !name ? "Between deals" : name === you ? own : [el("bdi.name", name), other];
  const heading = el(name && name.length > LONG_NAME ? "h1.long" : "h1", words);
  const about = el("small", `${game.title} · deal ${game.deal}`);
  return coloured(el("div.panel.turn", seat && token(seat), el("div", heading, about)), seat);
}

const STATUS_WORDS = { out: "out", joining: "next deal" };

function seatRow(seat, goal) {
  const bar = el("i.bar");
  bar.style.width = `${goal ? Math.min(100, (100 * seat.score) / goal) : 0}%`;
  const word = STATUS_WORDS[seat.status];
  const row = el(
    `li.seat.${seat.status}${seat.leading ? ".leading" : ""}`,
    bar,
    token(seat),
    el("bdi.name", seat.name),
    seat.leading && el("i.crown"),
    word ? el("span.status", word) : el("b.score", seat.score === null ? "–" : seat.score),
    seat.tab !== null && chipsOf(seat.tab)
  );
  return coloured(row, seat);
}

const columns = (seats) => seats.some((seat) => seat.tab !== null) && el("p.columns", "score · tab");
