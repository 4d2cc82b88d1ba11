// The phone's page: its tabs, and taking a seat. Side bets are in bets.js.
"use strict";

const NAMES_UNFOLDED = 6; // a longer list would push the game out of sight

let latest = null;
let reconnect = null;
let heardNote = null;
let wasMyTurn = false;
let wasOnNext = false;

const card = (title, ...parts) => el("div.panel.card", title && el("h2", title), parts);
const remark = (text) => el("p.panel.card.caption", text);
const parchment = (tone, headline, detail) => el(`div.parchment.${tone}`, el("h2", headline), el("p", detail));
const picture = (name, alt) => Object.assign(el("img"), { loading: "lazy", src: `/api/pictures/${name}`, alt });

/** Shows the parts of the open tab. A form shows only while it is `wanted`. */
function showTab() {
  const invited = Boolean(latest && latest.you);
  const tabs = all("nav button");
  for (const tab of tabs) tab.hidden = tab.classList.contains("private") && !invited;
  const open = tabs.find((tab) => tab.value === document.body.dataset.tab && !tab.hidden) || tabs[0];
  for (const tab of tabs) tab.setAttribute("aria-current", tab === open);
  for (const part of document.querySelectorAll("[data-in]")) {
    part.hidden = !part.dataset.in.split(" ").includes(open.value) || (part.tagName === "FORM" && !part.wanted);
  }
  fitText();
}

const request = (kind, name) => ask({ do: kind, ticket: latest.you.ticket, name });

function drawTurn({ game, pub, you, halt }) {
  const me = you && you.name;
  const myTurn = Boolean(you && you.turn && !halt);
  const own = myTurn ? "Your turn" : game && me && game.winner === me ? "You win!" : null;
  const bar = game ? turnBar(game, own) : el("div.panel.turn", fitted("h1", pub.name || "Dice table"));
  if (me) bar.appendChild(el("div.you", fitted("p", el("bdi", me)), you.tab && chipsOf(you.tab.chips)));
  draw("turn", bar.outerHTML, () => bar);
  draw("halt", halt, () => el("p.parchment.halt", halt));
  document.body.classList.toggle("your-turn", myTurn);
  document.body.classList.toggle("idle", !game);
  document.body.classList.toggle("halted", Boolean(halt));
  document.title = myTurn ? "Your turn!" : "Dice table";
  if (myTurn && !wasMyTurn) chime([660, 880, 1320]);
  wasMyTurn = myTurn;
}

function drawSeat({ claimable, you }) {
  byId("enter").wanted = !you;
  byId("join").wanted = you && you.may_join;
  draw("claim", you && claimable.length > 0 && claimable, (names) => {
    const choices = el("div.choices", names.map((name) => button("", name, () => request("claim", name))));
    return Object.assign(el("details", el("summary", "Already here? Tap your name."), choices), { open: names.length <= NAMES_UNFOLDED });
  });
  draw("asking", you && you.asking, ({ title, words }) => card(title, el("p", words), button("", "Cancel", () => request("release"))));
  draw("next-game", you && you.next_game && [you.next_game, you.seat], ([next, name]) =>
    card("", el("p", next.words), next.do === "sit" ? button(".yes", next.label, () => request("sit", name)) : button("", next.label, () => request(next.do)))
  );
  if (you && heardNote !== null && you.note && you.note_id !== heardNote) toast(you.note);
  if (!you && heardNote !== null) toast("That code has ended. Scan the new one to take part again.");
  heardNote = you ? you.note_id : null;
  wantAlerts(Boolean(you && (you.playing || you.entrant)));
}

function drawKnockout({ knockout, you }) {
  const own = you && you.entrant;
  byId("sign-up").wanted = you && you.may_enter;
  byId("sign-up-title").textContent = knockout && knockout.open ? "Enter the knockout" : "In the knockout? Give your name";
  draw("place", own, () => card(own.name, el(own.on_next ? "p.own" : "p", own.words)));
  if (own && own.on_next && !wasOnNext) chime([880, 660, 880]);
  wasOnNext = Boolean(own && own.on_next);
  draw("knockout", knockout && [knockout, own && own.name], ([, me]) =>
    card(knockout.title, parchment("plain", knockout.headline, knockout.detail), nameList(knockout.entered), knockout.rounds.map((round) => roundColumn(round, me)))
  );
}

function drawGame({ game, pub, invite, knockout, waiting }) {
  drawThrow("tray", game);
  const shown = game && [game.pot.concat(game.facts, game.odds), game.result && game.result.title, game.tone, game.headline, game.detail];
  const playing = ([figures, result, ...words]) => [
    figures.length > 0 && el("div.panel.figures", figures.map(figure)),
    parchment(...words),
    result && el("p.panel.card.result", result),
  ];
  const idle = () => [parchment("plain", "No game is on", "Start one at the table."), pub.notice && remark(pub.notice)];
  draw("play", shown || (!knockout && [pub.notice]), game ? playing : idle);
  draw("scores", (game || waiting) && [game && game.seats, waiting], ([seats]) => [
    waiting && card("In for the next game", nameList(waiting)),
    seats && el("div.panel", columns(seats), el("ul", seats.map(seatRow))),
  ]);
  draw("news", game && game.news.length > 0 && game.news, (news) => card("Lately", el("ul", news.map((line) => el("li.line", line)))));
  draw("invite", invite, (name) =>
    el("details.panel", el("summary", "Show the code to a friend"), el("div.card", picture(name, "The code to scan")))
  );
}

function tabCards([tabs, own, me, seat]) {
  const free = seat && card("", button("", "Give up this seat on this phone", () => request("release")));
  if (!tabs) return [remark("No chips are at stake."), free];
  const mine = (debt) => debt.slice(0, 2).includes(me);
  const debts = tabs.debts.filter(mine).concat(tabs.debts.filter((debt) => !mine(debt)));
  const row = ([payer, payee, chips]) =>
    el(`li.line.debt${mine([payer, payee]) ? ".own" : ""}`, el("span", el("bdi", payer), " pays ", el("bdi", payee)), el("b", chips));
  return [
    own && card("Your tab", el("b.total", chipsOf(own.chips)), el("p.caption", own.about)),
    card("Who pays whom", el("p.caption", tabs.when), debts.length > 0 ? el("ul", debts.map(row)) : el("p", "Nobody owes anything.")),
    card("All tabs", el("ul", tabs.tabs.map(([name, tab]) => el("li.line.tab", el("bdi", name), chipsOf(tab))))),
    free,
  ];
}

/** A throw's picture, which gives way to its film while that plays. */
function throwCard({ text, dice: shown, picture: still, film }) {
  const frame = el("div.still", still && picture(still, "The tray"));
  const play = () => {
    const player = filmPlayer(film, 1, () => frame.removeChild(player));
    for (const old of all("canvas", frame)) frame.removeChild(old);
    frame.appendChild(player);
  };
  return card("", el("p", text), dice(shown), frame, film && button("", "Action replay", play));
}

function leagueCards(listings) {
  const row = (cell) => (cells) => el("tr", cells.map((words) => el(cell, words)));
  const one = ({ title, heads, rows, more }) => card(title, el("table", heads.length > 0 && row("th")(heads), rows.map(row("td"))), el("p.caption", more));
  return listings.length > 0 ? listings.map(one) : remark("The standings begin when a deal is finished.");
}

function ruleCard(slide) {
  const rows = slide.rows.map(([label, ...values]) => el("li.line", el("span", label), el("span.own", values.join(" "))));
  return card(slide.title, slide.text.map((text) => el("p", text)), dice(slide.dice), el("ul", rows));
}

function show(sections) {
  const { you } = (latest = sections);
  drawTurn(sections);
  drawSeat(sections);
  drawGame(sections);
  drawKnockout(sections);
  drawBets(sections);
  draw("tab", [sections.tabs].concat(you ? [you.tab, you.name, you.seat] : []), tabCards);
  draw("throws", sections.throws, (throws) => (throws.length > 0 ? throws.map(throwCard) : remark("Nothing has been thrown yet.")));
  draw("league", sections.pub.listings, leagueCards);
  draw("rules", sections.rules, (slides) => slides.map(ruleCard));
  showTab();
}

function lost() {
  const halt = "Waiting for the table… Are you on the pub’s Wi-Fi?";
  if (latest) show({ ...latest, halt });
  else draw("halt", halt, () => el("p.parchment.halt", halt));
}

/** Trades the code for a pass, which is a cookie that no script can read. */
async function enter(code) {
  if (await post("/api/enter", { code })) byId("code").value = "";
  if (reconnect) reconnect();
  else reconnect = follow("/api/events", show, lost);
}

function start() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", "/"); // so that a shared link or a screenshot does not carry the code
  if (code) enter(code);
  else reconnect = reconnect || follow("/api/events", show, lost);
}

document.querySelector("nav").onclick = (event) => {
  document.body.dataset.tab = event.target.value;
  showTab();
  window.scrollTo(0, 0);
};
onSubmit("enter", () => enter(byId("code").value));
onSubmit("join", () => request("sit", byId("name").value));
onSubmit("sign-up", () => request("knockout", byId("entrant").value));
window.addEventListener("hashchange", start);
showTab();
start();
