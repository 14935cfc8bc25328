// Elements and numbers. Names only ever reach the page as text, through these.

import { WHOLE_SCORE } from "./run.js";

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Record<string, number | string>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, className, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.setAttribute("class", className);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number | null} score */
export function percent(score) {
  return `${(100 * (score ?? 0)) / WHOLE_SCORE}%`;
}

/**
 * @param {number | null} score
 * @param {string} className
 */
export function gauge(score, className = "") {
  const bar = element("span", `bar ${className}`);
  bar.style.width = percent(score);
  return element("span", "gauge", bar);
}

/**
 * Shows a command to copy, or hides its box if there is none. Each word is quoted for a shell.
 * @param {Element} box
 * @param {string} start
 * @param {string[] | null} words
 */
export function showCommand(box, start, words) {
  const quoted = (words ?? []).map((word) =>
    /^[\w.:=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
  );
  const field = find(box, "input", HTMLInputElement);
  box.toggleAttribute("hidden", !words);
  field.value = [start, ...quoted].join(" ");
  field.onfocus = () => field.select();
}

/**
 * As the command writes them: 8.4, 17.0, 0.033.
 * @param {number} ms
 */
export function seconds(ms) {
  return (Math.round(ms) / 1000).toFixed(3).replace(/0?0$/, "");
}

/**
 * @param {number} score
 * @param {number} decimals
 */
export function share(score, decimals = 2) {
  const scale = 10 ** decimals;
  return (Math.round((score * scale) / WHOLE_SCORE) / scale).toFixed(decimals);
}
