// The television: the game while a deal is on, and between deals the standings in turn, or a knockout's bracket.
"use strict";

const SLIDE_MS = 10000;
const MOST_NEWS = 3;
const MOST_ROWS = 20;
const EMBLEM = ["6", "5", "4", "X", "star"].map((face) => ({ face, black: face === "star" }));

let latest = null;
let slide = 0;
let slides = null; // the timer, which runs between deals

/** Rows as large as their number allows, in two columns past ten. */
function rows(items) {
  const size = items.length <= 5 ? "few" : items.length <= 10 ? "several" : "many";
  const list = el(`ul.rows.${size}`, items);
  const down = size === "many" ? Math.ceil(items.length / 2) : items.length;
  list.style.gridTemplateRows = `repeat(${down}, minmax(0, 2em))`;
  return list;
}

const scores = (game) => [
  columns(game.seats),
  rows(game.seats.map((seat) => seatRow(seat, game.goal))),
  game.heat.length > 0 && el("div.heat-notes", game.heat.map((line) => el("p", line))),
];

function bracket([title, page]) {
  const places = page[0].heats.reduce((sum, heat) => sum + heat.entrants.length, 0);
  const size = page.length > 2 ? "wide" : places <= 10 ? "few" : "several";
  return [el("h2", title), el(`div.bracket.${size}`, page.map((round) => roundColumn(round)))];
}

function entered([title, names]) {
  const list = enteredList(names);
  list.classList.add(names.length <= 16 ? "few" : names.length <= 33 ? "several" : "many");
  return [el("h2", title), list];
}

const knockoutBoards = ({ title, pages, entered: names }) =>
  pages.length > 0 ? pages.map((page) => [[title, page], bracket]) : [[[title, names], entered]];

function champions(lines) {
  const row = (line) => el("li.seat.standing", el("bdi.name", line.player), el("span.status", `${line.game}, ${line.date}`));
  return [el("h2", "Knockout champions"), rows(lines.map(row))];
}

function standings(table) {
  const forChips = table.lines.some((line) => line.chips);
  const row = (line, index) =>
    el(
      "li.seat.standing",
      el("b.place", index + 1),
      el("bdi.name", line.player),
      el("span.status", counted(line.wins, "win")),
      forChips && chipsOf(line.chips)
    );
  return [el("h2", table.title), rows(table.lines.map(row))];
}

function playing(game) {
  const lines = game.bets.length > 0 ? game.bets : game.news.slice().reverse();
  const more = game.bets.length - MOST_NEWS;
  return [
    turnBar(game),
    el("div.panel.throw", rolled(game)),
    el("div.panel.figures", figures(game)),
    el("div.parchment", el("h2", game.headline), el("p", game.detail)),
    lines.length > 0 &&
      el(
        "ul.panel.news",
        lines.slice(0, MOST_NEWS).map((line) => el("li.line", line)),
        more > 0 && el("li.line.caption", `and ${counted(more, "more bet")}`)
      ),
  ];
}

function settling(payments) {
  const row = ([payer, payee, chips]) =>
    el("li.seat.standing.payment", el("span.name", el("bdi", payer), " pays ", el("bdi", payee)), el("b.score", chips));
  return [el("h2", "Settling up"), rows(payments.slice(0, MOST_ROWS).map(row))];
}

const welcome = ([pub, knockout]) => [
  el("div.panel.welcome", el("h1", pub.name || "Play dice here"), dice(EMBLEM)),
  knockout ? knockoutWords(knockout) : el("div.parchment", el("h2", "Scan the code at the table to join"), el("p", pub.notice)),
];

const ship = () => Object.assign(el("img"), { src: "/static/ship.svg", alt: "" });

function drawBoard() {
  const { game, pub, tabs, knockout } = latest;
  const boards = pub.standings.map((table) => [table, standings]);
  if (pub.champions.length > 0) boards.push([pub.champions, champions]);
  if (knockout && knockout.has_table) boards.length = 0;
  if (knockout) boards.unshift(...knockoutBoards(knockout));
  if (game && (game.player || !(knockout && knockout.has_table))) boards.unshift([game, scores]);
  else if (!knockout && tabs && tabs.payments.length > 0) boards.unshift([tabs.payments, settling]);
  draw("board", ...(boards[slide % boards.length] || ["ship", ship]));
}

follow("/api/scoreboard", (sections) => {
  latest = sections;
  const { game, pub, knockout } = sections;
  if (game && game.player) {
    slides = clearInterval(slides);
    slide = 0;
  } else if (!slides) {
    slides = setInterval(() => {
      slide += 1;
      drawBoard();
    }, SLIDE_MS);
  }
  if (game) draw("now", game, playing);
  else draw("now", [pub, knockout], welcome);
  drawBoard();
});
