// A knockout's bracket, for the phone and the television. All that it says is in the data.
"use strict";

const ENTRANT_SIGNS = { through: "✓", scratched: "✕" };

function entrantLine(entrant, me) {
  const status = entrant.status.replace(" ", "-");
  const own = entrant.name === me && entrant.status !== "to come";
  const marks = [entrant.wins > 0 && el("b", entrant.wins), ENTRANT_SIGNS[status] && el("b", ENTRANT_SIGNS[status])];
  return el(`li.entrant.${status}${own ? ".mine" : ""}`, el("bdi.name", entrant.name), marks);
}

const heatCard = (heat, me) =>
  el(`div.heat.${heat.status}`, heat.feeds && el("b.number", heat.number), el("ul", heat.entrants.map((entrant) => entrantLine(entrant, me))));

const roundColumn = (round, me) =>
  el("div.round", el("h3", round.title), el("div.heats", round.heats.map((heat) => heatCard(heat, me))));

const enteredList = (names) => el("ul.entered", names.map((name) => el("li.name", el("bdi", name))));

const knockoutWords = (knockout) => el("div.parchment", el("h2", knockout.headline), el("p", knockout.detail));
