// Reads the rows that src/commands/report/delta_rows.c writes, and finds things in lists that are in order.

/** @typedef {number | string | null} Cell */
/** @typedef {Cell | (number | string)[]} Written */

/**
 * @param {Cell} before
 * @param {(number | string)[]} edits places, each followed by its new word
 */
function withEdits(before, edits) {
  const words = String(before).split(" ");
  for (let i = 0; i < edits.length; i += 2) words[Number(edits[i])] = String(edits[i + 1]);
  return words.join(" ");
}

/**
 * The row after the changes that come next in `written`.
 * @param {Cell[]} before
 * @param {Iterator<Written>} written
 */
export function nextRow(before, written) {
  const row = before.slice();
  for (let mask = Number(written.next().value), column = 0; mask; mask >>= 1, column++) {
    if (!(mask & 1)) continue;
    const cell = written.next().value;
    row[column] = Array.isArray(cell) ? withEdits(row[column], cell) : cell;
  }
  return row;
}

/**
 * The place of the last item whose key is at most `key`, or -1.
 * @template T
 * @param {T[]} items
 * @param {number} key
 * @param {(item: T) => number} keyOf
 */
export function lastUpTo(items, key, keyOf) {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) <= key) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
