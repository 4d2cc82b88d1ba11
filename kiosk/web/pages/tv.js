// The television: the game on a stage, and beside it the scores or, between deals, each board in turn.
"use strict";

const OLDEST_CHROMIUM = 53;
const SLIDE_MS = 10000;
const ONE_COLUMN = 8; // players
const MOST_LINES = 3; // of bets, or of news
const BRACKET_REM = 33; // the height that it has
const BRACKET_TEXT_REM = 3; // at most
const REPLAYS = 2;
const COINS = { win: 36, carried: 18, "all five": 18, leader: 8 };

let latest = null;
let slide = 0;
let rotating = null;
let slideTimer = null;

function victory(game, seat) {
  const words = el("div.victor", art("crown"), fitted("h2", el("bdi", game.winner)), fitted("p", game.takings));
  return el("div.victory", el("div.trophy", SCENES[game.game] && SCENES[game.game].trophy(seat && seat.colour)), words);
}

function result({ title, pot }) {
  const sum = pot.map((part, at) => [at > 0 && el("b.operator", at === pot.length - 1 ? "=" : "+"), figure(part)]);
  return el("div.result", fitted("h2", title), el("div.sum", sum));
}

function drawScene(game) {
  const scene = game && SCENES[game.game];
  const seat = game && seatOf(game, game.winner || game.player);
  const playing = scene && game.player && !game.result;
  const loaded = Object.keys(artwork).length;
  if (playing) gliding(() => draw("picture", [loaded, game.game, seat.colour, scene.data(game)], (data) => scene.draw(data[3], seat.colour)));
  else if (game && game.winner) draw("picture", [loaded, game.winner, game.takings], () => victory(game, seat));
  else if (game && game.result) draw("picture", game.result, result);
  else draw("picture", [loaded], harbour);
  draw("gauges", playing && game.facts.concat(game.odds), (rows) => rows.map(figure));
  byId("gauges").classList.toggle("several", byId("gauges").children.length > 2);
}

function moment({ cue, text }) {
  const coin = () => styled(el("i.coin"), { left: `${5 + 90 * Math.random()}%`, animationDelay: `${Math.random()}s` });
  // A win has a scene of its own.
  return [Array.from({ length: COINS[cue] || 0 }, coin), cue !== "win" && el(`div.plaque.${cue.replace(" ", "-")}`, fitted("h2", text))];
}

function replay(film) {
  const player = filmPlayer(film, REPLAYS, () => fill(byId("replay"), null));
  return [player, el("div.replay-title", el("small", "Action replay"), fitted("h2", film.title))];
}

function drawWords({ game, pub, knockout, halt }) {
  let words = ["plain", "Scan the table’s code to join", pub.notice];
  if (knockout && (!game || (knockout.has_table && !game.player))) words = ["plain", knockout.headline, knockout.detail];
  else if (game) words = [game.tone, game.headline, game.detail];
  say(halt ? ["halt", halt, ""] : words);
}

function say(words) {
  document.body.classList.toggle("halted", words[0] === "halt");
  draw("words", words, ([tone, headline, detail]) => el(`div.parchment.${tone}`, fitted("h2", headline), detail && fitted("p", detail)));
}

/** The open bets, or else the news; and how many bets there is no room for. */
function ticker([bets, news, heat]) {
  const lines = bets.length > 0 ? bets : news;
  const room = MOST_LINES - heat.length;
  const shown = lines.slice(0, bets.length > room ? room - 1 : room);
  const more = bets.length > shown.length && `${shown.length > 0 ? "and " : ""}${counted(bets.length - shown.length, shown.length > 0 ? "more bet" : "open bet")}`;
  return [
    heat.map((line) => fitted("li.heat-note", line)),
    shown.map((line) => fitted(bets.length > 0 ? "li.bet" : "li.news", line)),
    more && fitted("li.more.caption", more),
  ];
}

function scores([seats]) {
  const down = seats.length > ONE_COLUMN ? Math.ceil(seats.length / 2) : seats.length;
  const column = (some) => el("div.column", columns(seats), el("ul.rows", some.map((seat) => styled(seatRow(seat), { height: `${100 / down}%` }))));
  const size = seats.length > ONE_COLUMN ? "many" : seats.length > 3 ? "several" : "few";
  return el(`div.scores.${size}`, column(seats.slice(0, down)), seats.length > down && column(seats.slice(down)));
}

const boardOf = ({ title, more }, body) => [fitted("h2.title", title), body, more && el("p.more.caption", more)];

const BOARDS = {
  listing(board) {
    const row = (kind) => ([label, ...cells]) => el(kind, fitted("div.name", label), cells.map((cell) => fitted("div.cell", cell)));
    return boardOf(board, el(board.rows.length <= 6 ? "ul.listing.few" : "ul.listing", board.heads.length > 0 && row("li.heads")(board.heads), board.rows.map(row("li"))));
  },
  names(board) {
    const list = nameList(board.names);
    list.classList.add(board.names.length <= 14 ? "few" : board.names.length <= 33 ? "several" : "many");
    return boardOf(board, list);
  },
  bracket(board) {
    // In ems: a heat has a line for each two entrants, and a round has its title.
    const height = (round) => round.heats.reduce((sum, heat) => sum + 1.5 * Math.ceil(heat.entrants.length / 2) + 0.6, 1.2);
    const size = Math.min(BRACKET_TEXT_REM, BRACKET_REM / Math.max(...board.rounds.map(height)));
    return boardOf(board, styled(el("div.bracket", board.rounds.map((round) => roundColumn(round))), { fontSize: `${size}rem` }));
  },
};

/** Gives the name of the layout that the board needs. */
function drawBoard({ game, slides }) {
  const board = slides[slide % slides.length];
  const isScores = Boolean(board) && board.kind === "scores";
  if (isScores) draw("board", [game.seats], scores);
  else draw("board", board, (data) => BOARDS[data.kind](data));
  draw("pot", isScores && game.pot.length > 0 && game.pot, ([[label, chips]]) => [el("i.pile"), el("small", label), el("b", chips)]);
  draw("ticker", isScores && [game.bets, game.news, game.heat], ticker);
  if (!board) return "no-board";
  if (isScores) return game.seats.length > ONE_COLUMN ? "wide-board" : "narrow-board";
  return board.kind === "bracket" || (board.kind === "names" && board.names.length > 14) ? "whole-board" : "wide-board";
}

/** Has the boards take turns, from the first whenever they are different ones. */
function rotate(slides) {
  const boards = JSON.stringify(slides.map((board) => board.title));
  if (boards === rotating) return;
  rotating = boards;
  slide = 0;
  clearInterval(slideTimer);
  slideTimer = setInterval(() => {
    slide += 1;
    redraw();
  }, SLIDE_MS);
}

function show(sections) {
  const { game, pub } = (latest = sections);
  rotate(sections.slides);
  const layout = drawBoard(sections);
  const frame = [layout, byId("pot").children.length, byId("ticker").children.length].join(); // all that sizes the boxes
  const relaid = frame !== document.body.dataset.frame;
  Object.assign(document.body.dataset, { layout, frame });
  document.body.classList.toggle("idle", !game);
  if (game && game.player) draw("heading", [game.title, seatOf(game, game.player)], () => turnBar(game));
  else draw("heading", game ? game.title : pub.name || "Play dice here", (words) => el("div.panel.turn.plain", fitted("h1", words)));
  drawScene(game);
  drawThrow("tray", game);
  drawWords(sections);
  draw("moment", sections.moment, moment);
  draw("replay", sections.replay, replay);
  fitText(relaid);
}

const redraw = () => latest && show(latest);

function lost() {
  const halt = "Waiting for the table…";
  if (latest) show(Object.assign({}, latest, { halt }));
  else say(["halt", halt, ""]);
}

// An older browser cannot run this file at all, or stops here. Either way the page's own notice stays up.
const chromium = /Chrom(?:e|ium)\/(\d+)/.exec(navigator.userAgent);
if (!(chromium && Number(chromium[1]) < OLDEST_CHROMIUM) && CSS.supports("color", "var(--gold)")) {
  byId("too-old").hidden = true;
  byId("screen").hidden = false;
  loadArt(redraw);
  follow("/api/scoreboard", show, lost);
}
