// Gives a line for each piece of text on the page that is cut off, has left its box, or lies over another.
async () => {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const BOXES = ".fit, .panel, .parchment, .seat, .heat, .figure, .face, .token, button, td, th";
  const television = location.pathname === "/tv";
  const screen = { left: 0, right: document.documentElement.clientWidth, top: television ? 0 : -Infinity, bottom: television ? innerHeight : Infinity };
  const within = (box, outer) => box.left >= outer.left - 1 && box.right <= outer.right + 1 && box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
  const faults = [];
  const lines = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, node] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!text || !node.checkVisibility({ visibilityProperty: true })) continue;
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const size = parseFloat(getComputedStyle(node).fontSize);
    for (const rect of range.getClientRects()) {
      // A font's own box is taller than its letters.
      const middle = (rect.top + rect.bottom) / 2;
      const ink = { left: rect.left, right: rect.right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
      if (!within(ink, screen) || (node.id === "toast" && ink.top < innerHeight / 3)) faults.push(`"${text}" is off the screen`);
      for (let outer = node; outer !== document.body; outer = outer.parentElement) {
        const holds = outer.matches(BOXES) || getComputedStyle(outer).overflow !== "visible";
        if (holds && !within(ink, outer.getBoundingClientRect())) faults.push(`"${text}" leaves ${outer.className || outer.id}`);
      }
      // On a phone the page scrolls under these.
      lines.push({ text, ink, source: texts.currentNode, layer: node.closest("nav, header, #toast") });
    }
  }
  lines.forEach((one, at) => {
    for (const other of lines.slice(at + 1)) {
      const shared = (low, high) => Math.min(one.ink[high], other.ink[high]) - Math.max(one.ink[low], other.ink[low]);
      const meet = shared("left", "right") > 1 && shared("top", "bottom") > 1;
      if (meet && one.source !== other.source && one.layer === other.layer) faults.push(`"${one.text}" lies over "${other.text}"`);
    }
  });
  const pen = document.createElement("canvas").getContext("2d");
  for (const list of document.querySelectorAll("select")) {
    const style = getComputedStyle(list);
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    for (const option of list.checkVisibility() ? list.options : []) {
      if (pen.measureText(option.text).width > list.clientWidth - 28) faults.push(`"${option.text}" is too long for its list`);
    }
  }
  for (const box of document.querySelectorAll(".plaque .fit")) {
    if (box.firstChild.offsetHeight > box.clientHeight || box.firstChild.scrollWidth > box.clientWidth) faults.push(`"${box.textContent}" leaves its plaque`);
  }
  return [...new Set(faults)];
};
