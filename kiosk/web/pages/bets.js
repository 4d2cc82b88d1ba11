// Side bets on a phone: the offers to answer, and the form that makes one.
"use strict";

const SETTLE_MS = 700; // a button that has just come under a finger cannot be pressed yet
const ANYBODY = "*";

let heardOffers = [];
let fairTerms = null; // the suggestion that fills the form, until somebody types over it

/** An offer as its maker, or else its taker, would put it. */
function terms(offer, asMaker) {
  const backs = (offer.side === "back") === asMaker;
  const [risk, gain] = backs ? [offer.stake, offer.lay] : [offer.lay, offer.stake];
  const [reaches, fails] = [`reaches ${offer.amount}`, `falls short of ${offer.amount}`];
  return [
    el("p", "You win ", el("b", gain), " if ", el("bdi", offer.player), `’s next trip ${backs ? reaches : fails}.`),
    el("p", "You lose ", el("b", risk), ` if it ${backs ? fails : reaches}.`),
  ];
}

function offerCard(offer, own) {
  const answer = (kind, label, how) => button(kind, label, () => ask({ do: how, offer: offer.id }));
  if (own) {
    const title = el("h2", `Offered to ${offer.to || "anybody"}`);
    return el("div.panel.card", title, el("div", terms(offer, true)), answer("", "Withdraw", "withdraw"));
  }
  const answers = el("div.fields.two", answer(".no", "Decline", "decline"), answer(".yes", "Take the bet", "take"));
  return el("div.panel.card.offer", el("h2", `${offer.maker} offers a bet`), el("div", terms(offer, false)), answers);
}

function drawOffers(betting, me) {
  const offers = betting && me ? betting.offers : [];
  const incoming = offers.filter((offer) => offer.for.includes(me));
  const own = offers.filter((offer) => offer.maker === me);
  const build = () => [incoming.map((offer) => offerCard(offer, false)), own.map((offer) => offerCard(offer, true))];
  if (draw("offers", [incoming, own].map((some) => some.map((offer) => offer.id)), build)) {
    for (const each of byId("offers").querySelectorAll("button")) {
      each.disabled = true;
      setTimeout(() => (each.disabled = false), SETTLE_MS);
    }
  }
  const fresh = incoming.find((offer) => !heardOffers.includes(offer.id));
  if (fresh) {
    chime([660]);
    if (byId("offers").hidden || window.scrollY > 0) toast(`${fresh.maker} offers you a bet.`);
  }
  heardOffers = incoming.map((offer) => offer.id);
  document.querySelector("nav [value=bets]").classList.toggle("alert", incoming.length > 0);
}

/** Refills a list. If what was chosen has gone, nothing is: the form never changes a bet by itself. */
function drawOptions(id, options, usual) {
  const list = byId(id);
  const chosen = list.touched ? list.value : usual;
  draw(id, options, () => options.map(([value, label]) => new Option(label, value)));
  list.value = chosen;
}

function fillTerms() {
  if (fairTerms) {
    const backs = byId("side").value === "back";
    byId("amount").value = fairTerms.amount;
    byId("mine").value = backs ? fairTerms.stake : fairTerms.lay;
    byId("theirs").value = backs ? fairTerms.lay : fairTerms.stake;
  }
  for (const each of byId("suggested").children) {
    each.setAttribute("aria-pressed", Boolean(fairTerms) && Number(each.value) === fairTerms.amount);
  }
}

function suggestion(fair) {
  const label = [el("b", fair.amount), el("small", fair.chance ? `${fair.chance} reach it` : "points")];
  const choose = () => {
    fairTerms = fair;
    fillTerms();
  };
  return Object.assign(button("", label, choose), { value: fair.amount });
}

function whyNoBets({ game, betting, you }) {
  if (!game) return "No game is on.";
  if (!betting) return "This game has no side bets.";
  if (!you || !you.seat || !you.playing) return "Take a seat to make side bets.";
  return betting.trips.length > 0 ? null : "There is no trip to bet on just now.";
}

function drawBets(sections) {
  const { game, betting, you } = sections;
  const me = you && you.playing && you.seat;
  const reason = whyNoBets(sections);
  drawOffers(betting, me);
  draw("no-bets", reason, () => el("p.panel.card.caption", reason));
  draw("bets", game && game.bets.length > 0 && game.bets, (bets) =>
    el("div.panel.card", el("h2", "Open bets"), el("ul", bets.map((bet) => el("li.line.bet", bet))))
  );
  byId("bet").wanted = !reason;
  if (reason) return;
  const others = betting.with_phones.filter((name) => name !== me);
  const throwers = betting.trips.map((trip) => trip.player);
  // Nobody may bet against their own trip, so the form starts on one that somebody could.
  const soonest = throwers.find((thrower) => others.some((name) => name !== thrower)) || throwers[0];
  drawOptions("trip", throwers.map((name) => [name, name]), soonest);
  drawOptions("to", [[ANYBODY, "Anybody"], ...others.map((name) => [`:${name}`, name])], ANYBODY);
  byId("mine").max = byId("theirs").max = betting.max_stake;
  if (draw("suggested", betting.suggested, (all) => all.map(suggestion))) {
    fairTerms = betting.suggested[Math.floor(betting.suggested.length / 2)];
    fillTerms();
  }
  onSubmit("bet", () => offerBet(betting, you));
}

async function offerBet(betting, you) {
  const [amount, mine, theirs] = ["amount", "mine", "theirs"].map((id) => Number(byId(id).value));
  const side = byId("side").value;
  const [stake, lay] = side === "back" ? [mine, theirs] : [theirs, mine];
  const trip = betting.trips.find((each) => each.player === byId("trip").value).id;
  const to = byId("to").value === ANYBODY ? null : byId("to").value.slice(1);
  if (await ask({ do: "offer", ticket: you.ticket, trip, side, amount, stake, lay, to })) {
    byId("trip").touched = byId("to").touched = false;
    window.scrollTo(0, 0);
  }
}

for (const kind of ["pointerdown", "input"]) {
  byId("bet").addEventListener(kind, (event) => {
    if (event.target.className !== "yes") byId("trip").touched = byId("to").touched = true;
  });
}
byId("side").onchange = fillTerms;
for (const id of ["amount", "mine", "theirs"]) {
  byId(id).oninput = () => {
    fairTerms = null;
    fillTerms();
  };
}
