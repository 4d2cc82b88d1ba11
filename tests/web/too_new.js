// `node too_new.js VERSION FILE...` prints each thing in these scripts and stylesheets that that Chromium lacks, by MDN's tables.
"use strict";

const fs = require("fs");
const acorn = require("acorn");
const walk = require("acorn-walk");
const mdn = require("@mdn/browser-compat-data");

const [oldest, ...paths] = process.argv.slice(2);

/** The first Chromium with this feature, written with this prefix. */
function since(feature, prefix) {
  const entries = [].concat(feature.__compat.support.chrome).filter((it) => it.prefix === prefix && !it.flags && !it.alternative_name);
  return Math.min(...entries.map((it) => (it.version_added === true ? 1 : parseFloat(String(it.version_added).replace("≤", "")) || Infinity)));
}

/** The first Chromium in which anything had each name. A script does not say whose member it means. */
function earliest(owners) {
  const found = new Map();
  for (const owner of owners) {
    for (const [key, feature] of Object.entries(owner)) {
      const name = key.replace(/^(\w+)_event$/, "on$1");
      if (feature && feature.__compat) found.set(name, Math.min(found.get(name) || Infinity, since(feature)));
    }
  }
  return found;
}

function script(source) {
  const tree = acorn.parse(source, { ecmaVersion: 2016 }); // all of which Chromium has from 52
  const globals = { ...mdn.api, ...mdn.javascript.builtins };
  const inUse = "Array String Map Set Promise Number Node Element HTMLElement ParentNode Document HTMLDocument EventTarget DOMTokenList CSSStyleDeclaration HTMLImageElement HTMLCanvasElement CanvasRenderingContext2D EventSource MessageEvent Response FontFaceSet Navigator Location Window RegExp";
  const members = earliest(inUse.split(" ").map((name) => globals[name] || {}));
  const used = [];
  walk.full(tree, (node) => {
    if (node.type === "Identifier" && /^[A-Z]/.test(node.name) && globals[node.name]) used.push([node.name, since(globals[node.name])]);
    if (node.type !== "MemberExpression" || node.computed) return;
    const own = (mdn.javascript.builtins[node.object.name] || {})[node.property.name];
    used.push([node.property.name, own && own.__compat ? since(own) : members.get(node.property.name)]);
  });
  return used;
}

function stylesheet(source) {
  const { properties, selectors, types } = mdn.css;
  const functions = earliest([types, types.color, types.image, types.image.gradient, types["transform-function"]]);
  const used = [];
  for (const [, selector, body] of source.replace(/\/\*[^]*?\*\//g, "").matchAll(/([^{}]+)\{([^{}]*)\}/g)) {
    for (const [, name] of selector.matchAll(/:([a-z][a-z-]*)/g)) used.push([`:${name}`, selectors[name] ? since(selectors[name]) : Infinity]);
    for (const [, prefix, name, value] of body.matchAll(/(?:^|;)\s*(-webkit-)?([a-z][a-z-]*):([^;]*)/g)) {
      const property = properties[name];
      if (name !== "src") used.push([name, property ? since(property, prefix) : Infinity]);
      for (const [word] of value.matchAll(/[a-z-]+/g)) if (property && property[word]) used.push([`${name}: ${word}`, since(property[word])]);
      for (const [, called] of value.matchAll(/([a-z-]+)\(/g)) used.push([`${called}()`, functions.get(called)]);
      for (const [colour] of value.matchAll(/#(\w{4}|\w{8})\b/g)) used.push([colour, 62]);
    }
  }
  return used;
}

for (const path of paths) {
  const used = (path.endsWith(".js") ? script : stylesheet)(fs.readFileSync(path, "utf8"));
  for (const name of new Set(used.filter(([, first]) => first > Number(oldest)).map(([name]) => name))) console.log(name);
}
