// A phone's requests to the table.
"use strict";

const PATIENCE_MS = 8000;

let sending = false;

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
