// Gives the game as a page has drawn it, whichever of its tabs or boards is open.
() => {
  const text = (selector, within) => all(selector, within).map((node) => node.textContent);
  const number = (words) => (words === undefined || /^[–a-z]/.test(words) ? null : Number(words.replace("−", "-")));
  const board = (at) => { if (location.pathname === "/tv") { slide = at; redraw(); } };
  board(0);
  const seen = {
    turn: text(".seat.playing .name")[0] || null,
    winner: text(".seat.winner .name")[0] || null,
    heading: text(".victor h2").map((name) => `${name} wins`)[0] || text(".turn h1")[0],
    seats: all(".seat").map((row) => [text(".name", row)[0], number(text(".score", row)[0]), number(text(".chips", row)[0])]),
    bets: text("li.bet"),
    more_bets: Number((text("#ticker .more").join().match(/\d+/) || [0])[0]),
    debts: all(".debt").map((row) => [text("span", row)[0], number(text("b", row)[0])]),
  };
  board(1);
  if (text(".title")[0] === "Who pays whom") {
    seen.debts = all(".listing li").map((row) => [text(".name", row)[0], number(text(".cell", row)[0])]);
  }
  return seen;
};
