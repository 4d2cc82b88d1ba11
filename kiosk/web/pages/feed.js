// The live feed from the table, for the phone and the television.
"use strict";

const SILENT_MS = 12000; // the server speaks at least every 5 seconds
const RETRY_MS = 1000;
const GRACE_MS = 3000; // a break that is shorter than this is not mentioned

/**
 * Calls `show` with all the sections whenever any changes, and `lost` once the table has been out of reach for a while.
 * It connects again by itself, for ever. It gives the function that does so at once.
 */
function follow(path, show, lost) {
  const sections = {};
  let source, retry, warning;
  const close = () => {
    if (source) source.close();
    clearTimeout(retry);
  };
  const again = (ms) => {
    clearTimeout(retry);
    retry = setTimeout(connect, ms);
  };
  const connect = () => {
    close();
    // A browser allows six connections to a host, so a few forgotten tabs would leave none for a request.
    if (document.hidden) {
      warning = clearTimeout(warning);
      return;
    }
    source = new EventSource(path);
    again(SILENT_MS);
    warning = warning || setTimeout(lost, GRACE_MS);
    source.onerror = () => {
      close();
      again(RETRY_MS * (0.5 + Math.random())); // not every phone at once
    };
    source.onmessage = (event) => {
      again(SILENT_MS);
      warning = clearTimeout(warning);
      if (event.data !== "{}") show(Object.assign(sections, JSON.parse(event.data)));
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
  return connect;
}
