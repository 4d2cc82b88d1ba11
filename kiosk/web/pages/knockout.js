// A knockout's bracket, for the phone and the television. All that it says is in the data.
"use strict";

function entrantLine(entrant, me) {
  const status = entrant.status.replace(" ", "-");
  const own = entrant.name === me && entrant.status !== "to come";
  const marks = [entrant.wins > 0 && el("b", entrant.wins), el("i.sign")];
  return el(`li.entrant.${status}${own ? ".mine" : ""}`, fitted("div.name", el("bdi", entrant.name)), marks);
}

const heatCard = (heat, me) =>
  el(`div.heat.${heat.status}`, heat.feeds && el("b.number", heat.number), el("ul", heat.entrants.map((entrant) => entrantLine(entrant, me))));

const roundColumn = (round, me) =>
  el("div.round", el("h3", round.title), el("div.heats", round.heats.map((heat) => heatCard(heat, me))));

const nameList = (names) => el("ul.names", names.map((name) => fitted("li", el("bdi", name))));
