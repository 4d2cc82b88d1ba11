// Action replay: a throw's film, in slow motion.
"use strict";

const HOLD_MS = 1200; // on the last frame

/** Gives a canvas that plays the film so many `times`, and then calls `done`. It stops once it is off the page. */
function filmPlayer(film, times, done) {
  const canvas = el("canvas.film");
  const frames = [];
  const gone = () => !document.body.contains(canvas);
  const show = (at, left) => {
    if (gone()) return;
    if (left === 0) return done();
    Object.assign(canvas, { width: frames[at].naturalWidth, height: frames[at].naturalHeight });
    canvas.getContext("2d").drawImage(frames[at], 0, 0);
    if (at + 1 < frames.length) setTimeout(() => show(at + 1, left), film.due[at + 1] - film.due[at]);
    else setTimeout(() => show(0, left - 1), HOLD_MS);
  };
  // One frame at a time, which leaves the browser's other connections free for the game.
  const load = () => {
    if (frames.length === film.due.length) {
      canvas.classList.add("playing");
      return show(0, times);
    }
    const frame = Object.assign(new Image(), { onload: () => gone() || load(), onerror: () => gone() || done() });
    frame.src = `/api/pictures/${film.name}-${frames.length}.jpg`;
    frames.push(frame);
  };
  load();
  return canvas;
}
