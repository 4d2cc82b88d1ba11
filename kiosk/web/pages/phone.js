// The phone's page: its tabs, and taking a seat. Side bets are in bets.js.
"use strict";

let latest = null;
let reconnect = null;
let heardNote = null;
let wasMyTurn = false;
let wasOnNext = false;

const card = (title, ...parts) => el("div.panel.card", title && el("h2", title), parts);
const remark = (text) => el("p.panel.card.caption", text);
const picture = (name, alt) => Object.assign(el("img"), { loading: "lazy", src: `/api/pictures/${name}`, alt });

/** Shows the parts of the open tab. A form shows only while it is `wanted`. */
function showTab() {
  const invited = Boolean(latest && latest.you);
  const tabs = Array.from(document.querySelectorAll("nav button"));
  for (const tab of tabs) tab.hidden = tab.classList.contains("private") && !invited;
  const open = tabs.find((tab) => tab.value === document.body.dataset.tab && !tab.hidden) || tabs[0];
  for (const tab of tabs) tab.setAttribute("aria-current", tab === open);
  for (const part of document.querySelectorAll("[data-in]")) {
    part.hidden = !part.dataset.in.split(" ").includes(open.value) || (part.tagName === "FORM" && !part.wanted);
  }
}

function drawTurn({ game, pub, you }) {
  const me = you && you.name;
  const seat = game && seatOf(game, me);
  const myTurn = Boolean(seat) && game.player === me;
  const bar = game ? turnBar(game, me || undefined) : el("div.panel.turn", el("h1", pub.name || "Dice table"));
  if (me) bar.appendChild(el("p.you", el("bdi.name", me), seat && seat.tab !== null && chipsOf(seat.tab)));
  draw("turn", bar.outerHTML, () => bar);
  document.body.classList.toggle("your-turn", myTurn);
  document.title = myTurn ? "Your turn!" : "Dice table";
  if (myTurn && !wasMyTurn) chime([660, 880, 1320]);
  wasMyTurn = myTurn;
}

function drawSeat({ game, seats, you, knockout }) {
  const sit = (name) => ask({ do: "sit", ticket: latest.you.ticket, name });
  const hasLeft = you && you.seat && game && !seatOf(game, you.seat);
  byId("enter").wanted = !you;
  byId("join").wanted = you && !you.asking && (!you.seat || hasLeft) && !(knockout && knockout.has_table);
  onSubmit("join", () => sit(byId("name").value));
  // A seat that has a phone can be claimed too, by one whose browser has forgotten it. It comes last.
  const names = game && you ? game.seats.map((seat) => seat.name).filter((name) => name !== seats.house) : [];
  names.sort((one, other) => seats.phones.includes(one) - seats.phones.includes(other));
  draw("claim", names.length > 0 && names, () => [
    el("p.caption", "Already playing? Tap your name."),
    el("div.choices", names.map((name) => button("", name, () => sit(name)))),
  ]);
  draw("asking", you && you.asking, (name) =>
    card(
      you.entering ? `Asking to enter as ${name}` : `Asking for ${name}’s seat`,
      el("p", "The table will ask between turns. Somebody there must press STAND."),
      button("", "Cancel", release)
    )
  );
  if (you && heardNote !== null && you.note && you.note_id !== heardNote) toast(you.note);
  if (!you && heardNote !== null) toast("That code has ended. Scan the new one to take part again.");
  heardNote = you ? you.note_id : null;
}

const release = () => ask({ do: "release", ticket: latest.you.ticket });

function drawKnockout({ knockout, you }) {
  const own = you && you.entrant;
  byId("sign-up").wanted = knockout && !knockout.champion && you && !you.asking && (!own || own.may_enter);
  byId("sign-up-title").textContent = knockout && knockout.open ? "Enter the knockout" : "In the knockout? Give your name";
  onSubmit("sign-up", () => ask({ do: "knockout", ticket: latest.you.ticket, name: byId("entrant").value }));
  draw("place", own, () => card(own.name, el(own.on_next ? "p.own" : "p", own.words)));
  if (own && own.on_next && !wasOnNext) chime([880, 660, 880]);
  wasOnNext = Boolean(own && own.on_next);
  draw("knockout", knockout && [knockout, own && own.name], ([, me]) =>
    card(knockout.title, knockoutWords(knockout), enteredList(knockout.entered), knockout.rounds.map((round) => roundColumn(round, me)))
  );
}

function drawGame({ game, pub, you, invite, knockout }) {
  const advice = you && you.seat ? "You have a seat: choose New game at the table." : "Start one at the table.";
  const idle = () => [el("div.parchment", el("h2", "No game is on"), el("p", advice)), pub.notice && remark(pub.notice)];
  const playing = () => [
    el("div.panel.throw", rolled(game), el("div.figures", figures(game))),
    el("div.parchment", el("h2", game.headline), el("p", game.detail)),
  ];
  draw("play", game || (!knockout && [advice, pub.notice]), game ? playing : idle);
  draw("scores", game && [game.seats, game.goal], ([seats, goal]) =>
    el("div.panel", columns(seats), el("ul", seats.map((seat) => seatRow(seat, goal))))
  );
  draw("news", game && game.news.length > 0 && game.news, (news) =>
    card("Lately", el("ul", news.map((line) => el("li.line", line)).reverse()))
  );
  draw("invite", invite, (name) =>
    el("details.panel", el("summary", "Show the code to a friend"), el("div.card", picture(name, "The code to scan")))
  );
}

function tabCards([tabs, me]) {
  const free = me && card("", button("", "Give up this seat on this phone", release));
  if (!tabs) return [remark("No chips are at stake."), free];
  const own = tabs.tabs.find((line) => line.name === me);
  const held = own ? own.settled - own.tab : 0;
  const mine = (payment) => payment.slice(0, 2).includes(me);
  const payments = tabs.payments.filter(mine).concat(tabs.payments.filter((payment) => !mine(payment)));
  const row = ([payer, payee, chips]) =>
    el(`li.line${mine([payer, payee]) ? ".own" : ""}`, el("span", el("bdi", payer), " pays ", el("bdi", payee)), el("b", chips));
  return [
    own &&
      card(
        "Your tab",
        el("b.total", chipsOf(own.tab)),
        held > 0 && el("p.caption", `That is after ${counted(held, "chip")} in the pot and on open bets.`)
      ),
    card(
      "Who pays whom",
      el("p.caption", tabs.final ? "The last sitting is over." : "If you settled now. An unfinished deal is void."),
      payments.length > 0 ? el("ul", payments.map(row)) : el("p", "Nobody owes anything.")
    ),
    card("All tabs", el("ul", tabs.tabs.map((line) => el("li.line", el("bdi", line.name), chipsOf(line.tab))))),
    free,
  ];
}

function throwCards(throws) {
  const one = (each) => card("", el("p", each.text), dice(each.dice), each.picture && picture(each.picture, "The tray"));
  return throws.length > 0 ? throws.map(one) : remark("Nothing has been thrown yet.");
}

function leagueCards({ standings, champions }) {
  const row = (line, index) =>
    el("tr", el("td.name", `${index + 1}. `, el("bdi", line.player)), el("td", line.deals), el("td", line.wins), el("td", chipsOf(line.chips)));
  const heads = () => el("tr", ["", "Deals", "Wins", "Chips"].map((head) => el("th", head)));
  const one = (table) => card(table.title, el("table", heads(), table.lines.map(row)));
  const champion = (line) => el("li.line", el("bdi", line.player), el("span.caption", `${line.game}, ${line.date}`));
  return [
    standings.length > 0 ? standings.map(one) : remark("The standings begin when a deal is finished."),
    champions.length > 0 && card("Knockout champions", el("ul", champions.map(champion))),
  ];
}

function ruleCard(slide) {
  const rows = slide.rows.map(([label, ...values]) => el("li.line", el("span", label), el("span.own", values.join(" "))));
  return card(slide.title, slide.text.map((text) => el("p", text)), dice(slide.dice), el("ul", rows));
}

function show(sections) {
  latest = sections;
  drawTurn(sections);
  drawSeat(sections);
  drawGame(sections);
  drawKnockout(sections);
  drawBets(sections);
  draw("tab", [sections.tabs, sections.you && sections.you.seat], tabCards);
  draw("throws", sections.throws, throwCards);
  draw("league", sections.pub, leagueCards);
  draw("rules", sections.rules, (slides) => slides.map(ruleCard));
  showTab();
}

/** Trades the code for a pass, which is a cookie that no script can read. */
async function enter(code) {
  if (await post("/api/enter", { code })) byId("code").value = "";
  if (reconnect) reconnect();
  else reconnect = follow("/api/events", show);
}

function start() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", "/"); // so that a shared link or a screenshot does not carry the code
  if (code) enter(code);
  else reconnect = reconnect || follow("/api/events", show);
}

document.querySelector("nav").onclick = (event) => {
  document.body.dataset.tab = event.target.value;
  showTab();
  window.scrollTo(0, 0);
};
onSubmit("enter", () => enter(byId("code").value));
window.addEventListener("hashchange", start);
showTab();
start();
