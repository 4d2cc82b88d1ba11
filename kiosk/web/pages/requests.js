// A phone's requests to the table, and the ways in which it gets its owner's attention.
"use strict";

const TOAST_MS = 6000;
const PATIENCE_MS = 8000;

let toastTimer = null;
let sending = false;
let speaker = null;

function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

/** Resolves to whether the table did it, and shows why if not. A second tap meanwhile does nothing. */
async function post(path, body) {
  if (sending) return false;
  sending = true;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal: patience.signal });
    const answer = await response.json();
    if (!answer.ok) toast(answer.error);
    return answer.ok;
  } catch (error) {
    toast("The table did not answer. Look before you try again.");
    return false;
  } finally {
    sending = false;
  }
}

const ask = (request) => post("/api/request", request);

function button(kind, label, act) {
  return Object.assign(el(`button${kind}`, label), { type: "button", onclick: act });
}

function onSubmit(id, act) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

// Plain HTTP has no notifications. A page may buzz and chime, but only once it has been touched.
document.addEventListener("click", () => {
  speaker = speaker || new (window.AudioContext || window.webkitAudioContext)();
  speaker.resume();
});

/** A buzz and a chime of these notes, in hertz. */
function chime(notes) {
  if (!speaker) return;
  if (navigator.vibrate) navigator.vibrate(notes.flatMap(() => [180, 80]));
  notes.forEach((hertz, index) => {
    const [tone, level, at] = [speaker.createOscillator(), speaker.createGain(), speaker.currentTime + 0.18 * index];
    tone.frequency.value = hertz;
    level.gain.setValueAtTime(0.3, at);
    level.gain.exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(level).connect(speaker.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  });
}
