// What src/commands/report/part_json.c writes. Times are milliseconds, and scores are ten-thousandths.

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
 * @property {number | null} noticing the candidate that it is reacting to
 * @property {number | null} awareness how far it has got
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
/** @typedef {{type: "occluder", name: string, min: Vector, max: Vector, wall?: Vector[]}} Occluder */
/** @typedef {{type: "sight", name: string, halfAngle: number, range: number}} Sight */
/** @typedef {{name: string, time: number, at: Vector}} Placed */
/** @typedef {Placed & {type: "point", strength: number | null, base: number, decay: number, cause?: string}} Point */
/** @typedef {Placed & {type: "roamer", velocity: Vector, state: string?, goal: string?}} Roamer */
/** @typedef {Placed & {type: "ring", radius: number}} Ring */
/** @typedef {Placed & {type: "prediction", from: Vector}} Prediction */
/** @typedef {Placed & {type: "link", to: Vector, state: "open" | "closed" | "gone"}} Link */
/** @typedef {{type: "visit", name: string, time: number, agent: string?}} Visit of that point */
/** @typedef {{type: "claim", name: string, time: number, agent: string?}} Claim */
/** @typedef {{name: string, score: number, factors: string, why: string}} WeighedPoint */
/** @typedef {Placed & {type: "pick", point: string?, query: string, points: WeighedPoint[]}} Pick */
/**
 * @typedef {World | Occluder | Sight | Point | Roamer | Ring | Prediction | Link | Visit | Claim
 *   | Pick} SceneItem
 */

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
 * @property {string} explain the start of the command that explains this side
 * @property {Finding[]} findings
 * @property {SceneItem[]} scene
 * @property {WrittenFrames[]} observers one an observer
 */

/** @typedef {{step: string[], candidate: string[], terms: string[]}} Columns */

/**
 * @typedef {object} Run One part of a recording, or a scenario.
 * @property {number} part
 * @property {string | null} partName
 * @property {boolean} isSampled whether it lacks most steps and candidates
 * @property {string[]} leftOut
 * @property {string[] | null} crowd the targets that its chart names, if it is one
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
 * @property {number} observer -1 for a whole crowd, or where there is none
 * @property {string | null} candidate each of these three is the one that was chosen, if any
 * @property {string | null} agent
 * @property {string | null} point
 */

/** @typedef {(change: Partial<Moment>) => void} GoTo */

export const WHOLE_SCORE = 10000;
