// What src/commands/report/html.c embeds. Times are milliseconds, and scores are ten-thousandths.

/** @import { Written } from "./delta_rows.js" */
/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} Step What the trace's detail leaves out is null.
 * @property {number} time
 * @property {Vector | null} at
 * @property {Vector | null} forward
 * @property {Vector | null} seen where a lost target was last seen
 * @property {string} sentence
 * @property {string} decision
 * @property {string} reason
 * @property {number | null} target
 * @property {number | null} score
 * @property {number | null} since
 * @property {number} lost
 * @property {string | null} profile
 * @property {string | null} context
 * @property {number | null} acquire
 * @property {number | null} release
 * @property {number | null} fullRange
 * @property {number | null} maxRange
 * @property {number | null} sharpness
 */

/**
 * @typedef {object} Candidate
 * @property {number} who
 * @property {string} name
 * @property {Vector | null} at a position or a bearing
 * @property {string | null} kind
 * @property {string} eligibility
 * @property {number | null} priority
 * @property {string} whyNot
 * @property {number | null} costliest
 * @property {number | null} score null unless it is eligible
 * @property {(number | string | null)[]} terms each one's value, and then its words
 */

/** @typedef {{time: number, who: number, strength: number}} HostEvent */
/** @typedef {{from: number, to: number | null}} Stay `to` is null if the observer never leaves. */

/**
 * @typedef {object} WrittenFrames
 * @property {string[]} names the candidates'
 * @property {Stay[]} stays
 * @property {HostEvent[]} events
 * @property {Written[][]} frames one a step
 */

/** @typedef {{type: "world", name: string, unitsPerMeter: number}} World */
/** @typedef {{type: "occluder", name: string, min: Vector, max: Vector}} Occluder */
/** @typedef {{type: "sight", name: string, halfAngle: number, range: number}} Sight */
/** @typedef {{name: string, time: number, at: Vector}} Placed */
/** @typedef {Placed & {type: "point", strength: number | null, base: number, decay: number}} Point */
/** @typedef {Placed & {type: "roamer", velocity: Vector, state: string?, goal: string?}} Roamer */
/** @typedef {Placed & {type: "ring", radius: number}} Ring */
/** @typedef {Placed & {type: "prediction", from: Vector}} Prediction */
/** @typedef {World | Occluder | Sight | Point | Roamer | Ring | Prediction} SceneItem */

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {string | null} observer
 * @property {string | null} subject
 * @property {string} message
 * @property {string | null} advice
 * @property {number} [time]
 * @property {number} times
 * @property {boolean} violation
 */

/**
 * @typedef {object} WrittenSide
 * @property {string | null} name
 * @property {string} detail
 * @property {Finding[]} findings
 * @property {SceneItem[]} scene
 * @property {WrittenFrames[]} observers one an observer
 */

/** @typedef {{step: string[], candidate: string[], terms: string[]}} Columns */

/**
 * @typedef {object} Run
 * @property {number} from
 * @property {number} to
 * @property {string | null} up
 * @property {boolean} mirrored
 * @property {Columns} columns
 * @property {string[]} observers
 * @property {{time: number, text: string}[]} marks
 * @property {{observer: string, cause: string?, from: number, to: number}[]} differences
 * @property {WrittenSide[]} sides
 */

/**
 * @typedef {object} Moment What the page shows.
 * @property {number} time
 * @property {number} observer
 * @property {string | null} candidate the one that was chosen, if any
 */

/** @typedef {(change: Partial<Moment>) => void} GoTo */

export const WHOLE_SCORE = 10000;
