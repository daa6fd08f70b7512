// The shapes of the server's JSON, as docs/web.md describes them.

/** @typedef {Record<string, string>} Rules A preset's name and the rule keys. */
/** @typedef {{row: number, column: number, length: number, vertical: boolean}} Berth */
/** @typedef {{name: string, mark?: "miss" | "hit" | "sunk"}} Cell */
/** @typedef {{cell: string, result: string, answer: string}} Shot */
/** @typedef {{name: string, length: number, sunk?: boolean}} Ship */

/**
 * @typedef {object} Options
 * @property {Rules[]} presets
 * @property {string[]} priors
 * @property {string[]} opponents
 * @property {number} largest_file
 */

/**
 * @typedef {object} Position
 * @property {string} record
 * @property {Rules} rules
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {Cell[][]} cells
 * @property {Ship[]} ships
 * @property {Shot[]} shots
 * @property {number} at
 * @property {boolean} finished
 * @property {string[]} [notes]
 * @property {{cell: string, answer: string, answers: Shot[]}} [choice]
 */

/**
 * @typedef {object} Odds
 * @property {boolean} exact
 * @property {string} fleets
 * @property {number} stderr
 * @property {number[][]} probability
 * @property {Kind[]} ships
 * @property {number} [remembered]
 */

/**
 * The interchangeable ships of one name.
 * @typedef {{name: string, length: number, count: number, afloat: number, probability: number[][]}} Kind
 */

/** @typedef {{board: Position, ships: (Berth | null)[], faults: string[], ready: boolean}} Layout */

/** @typedef {{position: Position, ships?: Berth[]}} Waters */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} opponent
 * @property {"you" | "opponent"} [turn]
 * @property {"you" | "opponent"} [winner]
 * @property {boolean} resigned
 * @property {number} [remembered]
 * @property {Waters} yours
 * @property {Waters} theirs
 */

/** @typedef {{name: string, record: string, ships?: Berth[]}} Side One player's shots, and the fleet that they fell on. */

/** @typedef {{number: number, winner: number, forfeit?: string, sides: (Side & {shots: number})[]}} Listed */
/** @typedef {{record: string, notes?: string[]} | {total: number, games: Listed[]}} Opened */

/**
 * @typedef {object} Judgement
 * @property {number} number
 * @property {boolean} repeat
 * @property {number} chance
 * @property {string} engine
 * @property {number} engine_chance
 * @property {string} fleets
 * @property {boolean} exact
 */

/** @typedef {{exact: boolean, shots: Judgement[], worst: number[], luck: {hits: number, expected: number}}} Report */

export {};
