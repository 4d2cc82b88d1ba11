// Each game's scene on the television, made of the table's own art.
"use strict";

const ART_FILES = ["airship", "cloud", "crown", "dinghy", "flag", "lighthouse", "moon", "ship", "tick"];
const RED = "#e24a3e";
const BLUE = "#4a90e8";
const CREAM = "#f8f0da";
const MOST_AIRSHIPS = 5;
const SHIP_PARTS = [["rigging", "hull"], ["captain"], ["crew"], ["cargo"]]; // the groups of ship.svg, as they come aboard
const THREES_MARKS = [0, 3, 6, 10, 15, 20, 30];
const THREES_WORST = 30;
const THREES_EVENNESS = 24; // the lower it is, the more room goes to the low scores, which decide a deal

const artwork = {};

/** Fetches the art, which must be in the page itself to take a player's colour. Calls `arrived` after each file. */
function loadArt(arrived) {
  const load = (name) =>
    fetch(`/static/${name}.svg`)
      .then((response) => (response.ok ? response.text() : Promise.reject()))
      .then(
        (text) => {
          artwork[name] = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
          arrived();
        },
        () => setTimeout(() => load(name), RETRY_MS)
      );
  ART_FILES.forEach(load);
}

const art = (name, colour) => styled(el(`span.art.${name}-art`, artwork[name] && document.importNode(artwork[name], true)), { color: colour || "" });

/** Puts a thing at this share of the way across. One with a `key` glides there from where it was. */
function across(node, share, key) {
  if (key) node.dataset.glide = key;
  return styled(node, { left: `${100 * share}%` });
}

/** Calls `redraw`, and has whatever glides set out from its old place. */
function gliding(redraw) {
  const old = new Map(all("[data-glide]").map((node) => [node.dataset.glide, node.style.left]));
  if (!redraw()) return;
  const moving = all("[data-glide]").filter((node) => old.has(node.dataset.glide)).map((node) => [node, node.style.left]);
  for (const [node] of moving) node.style.left = old.get(node.dataset.glide);
  document.body.getBoundingClientRect(); // a transition starts from what was last laid out
  for (const [node, left] of moving) node.style.left = left;
}

const scale = (marks) => el("div.scale", marks.map(([label, share]) => across(el("small", label), share)));

/** The ship with so many of its parts aboard, the newest of which drops into place. */
function shipAt(stage, colour) {
  const ship = art("ship", colour);
  for (const group of all("g[id]", ship)) {
    const part = SHIP_PARTS.findIndex((ids) => ids.includes(group.id));
    if (part < 0) group.parentNode.removeChild(group);
    else if (part >= stage) group.setAttribute("opacity", 0.22);
    else if (part === stage - 1) group.setAttribute("class", "arriving");
  }
  return ship;
}

const SCENES = {
  ship: {
    data: (game) => [game.turn.aboard + (game.turn.cargo === null ? 0 : 1)],
    trophy: (colour) => shipAt(SHIP_PARTS.length + 1, colour),
    draw([stage], colour) {
      const rank = ([face, name], at) =>
        el(at < stage ? "li.aboard" : "li", dice([{ face }]), el("span", name), at < stage && art("tick"));
      return el("div.voyage", shipAt(stage, colour), el("ul.ranks", [["6", "Ship"], ["5", "Captain"], ["4", "Crew"]].map(rank)));
    },
  },

  airships: {
    data: (game) => [game.seats.filter((seat) => !seat.word), game.turn.total, game.turn.target],
    trophy: (colour) => art("airship", colour),
    draw([flying, trip, target]) {
      const precedence = (seat) => (seat.status === "playing" ? 2 : seat.way);
      const ranked = flying.slice().sort((one, other) => precedence(other) - precedence(one) || flying.indexOf(one) - flying.indexOf(other));
      const shown = flying.filter((seat) => ranked.indexOf(seat) < MOST_AIRSHIPS);
      const lane = (seat) =>
        el(
          "div.lane",
          styled(el("i.wake"), { width: `${100 * seat.way}%`, background: seat.colour }),
          seat.status === "playing" && trip > 0 && across(el("div.flier.ghost", art("airship", seat.colour)), Math.min(1, seat.way + trip / target), "trip"),
          across(el("div.flier", art("airship", seat.colour), el("b", initial(seat.name))), seat.way, `seat ${seat.name}`)
        );
      const behind = flying.length - shown.length;
      const marks = [[0, 0], [Math.round(target / 2), 0.5], [target, 1]].concat(behind > 0 ? [[`and ${behind} more`, 0.24]] : []);
      return [art("cloud"), art("cloud"), el(`div.course.lanes-${shown.length}`, el("i.finish", art("flag", CREAM)), shown.map(lane), scale(marks))];
    },
  },

  threes: {
    data: (game) => [game.turn, game.seats.filter((seat) => seat.score !== null)],
    trophy: (colour) => [art("lighthouse", RED), art("dinghy", colour)],
    draw([turn, scored], colour) {
      const place = (score) => ((score / (score + THREES_EVENNESS)) * (THREES_WORST + THREES_EVENNESS)) / THREES_WORST;
      // One buoy for each of the best scores, as far as they have room to lie apart.
      const buoys = [];
      for (const seat of scored.slice().sort((one, other) => one.score - other.score)) {
        if (buoys.every((buoy) => place(seat.score) - place(buoy.score) > 0.08)) buoys.push(seat);
      }
      const beam = styled(el("i.beam"), { width: `${100 * place(turn.to_beat === null ? THREES_WORST : turn.to_beat)}%` });
      const boats = turn.total !== null && [
        across(el("div.boat.ghost", art("dinghy", colour)), place(turn.least), "least"),
        across(el("div.boat", art("dinghy", colour)), place(turn.total), "total"),
      ];
      const marks = scale(THREES_MARKS.map((score) => [score, place(score)]));
      return [turn.moon && art("moon"), el("div.bay", beam, boats, buoys.map((seat) => across(token(seat), place(seat.score))), marks), art("lighthouse", RED)];
    },
  },
};

const harbour = () => el("div.harbour", art("moon"), art("cloud"), art("lighthouse", RED), shipAt(SHIP_PARTS.length + 1, RED), art("airship", BLUE));
