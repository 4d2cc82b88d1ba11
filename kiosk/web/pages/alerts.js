// How a phone gets its owner's attention. Plain HTTP has no notifications, so the page must stay open and awake.
"use strict";

const TOAST_MS = 6000;

let toastTimer = null;
let speaker = null;
let wantsAlerts = false;
let wakeLock = null;

function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS + 40 * text.length);
}

const Speaker = window.AudioContext || window.webkitAudioContext;
const canChime = () => Boolean(speaker) && speaker.state === "running";
const isAwake = () => Boolean(wakeLock && !wakeLock.released) || !byId("awake").paused;

/** A buzz and a chime of these notes, in hertz. */
function chime(notes) {
  if (speaker && navigator.vibrate) navigator.vibrate(notes.flatMap(() => [180, 80]));
  if (!canChime()) return;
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

/** Sound needs a touch to start. A lock interrupts it, and an iPhone may then allow only a new context. */
function wakeSpeaker(touched) {
  if (!Speaker || canChime()) return;
  if (touched) {
    if (speaker && speaker.state !== "closed") speaker.close();
    speaker = Object.assign(new Speaker(), { onstatechange: drawAlerts });
  }
  if (speaker) speaker.resume().catch(drawAlerts);
}

/** The wake lock is only for secure pages. Elsewhere a browser keeps the screen on while a live video plays. */
async function keepAwake() {
  const video = byId("awake");
  try {
    if (!wantsAlerts || document.hidden) {
      video.pause();
      if (wakeLock) await wakeLock.release();
    } else if (!isAwake() && navigator.wakeLock) {
      wakeLock = Object.assign(await navigator.wakeLock.request("screen"), { onrelease: drawAlerts });
    } else if (!isAwake()) {
      const canvas = Object.assign(el("canvas"), { width: 16, height: 16 });
      const paint = canvas.getContext("2d");
      video.srcObject = canvas.captureStream();
      paint.fillRect(0, 0, 16, 16);
      await video.play();
    }
  } catch (refused) {
    // The page says so below, and tries again at the next touch.
  }
  drawAlerts();
}

function drawAlerts() {
  const sound = Speaker ? "Tap anywhere to turn on the chime for your turn." : "This browser cannot chime for your turn.";
  const faults = [!canChime() && sound, !isAwake() && "If the screen locks, this phone cannot alert you."].filter(Boolean);
  draw("alerts", wantsAlerts && faults.join(" "), (words) => el("p", words));
}

/** Alerts are wanted while the phone's player is in a game or a knockout. */
function wantAlerts(wanted) {
  if (wanted === wantsAlerts) return;
  wantsAlerts = wanted;
  keepAwake();
}

document.addEventListener("click", () => {
  wakeSpeaker(true);
  keepAwake();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) wakeSpeaker(false);
  keepAwake();
});
byId("awake").onpause = drawAlerts;
