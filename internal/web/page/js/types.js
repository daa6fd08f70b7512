// The shapes of the Go program's JSON, as docs/api.md describes them.

/** @typedef {Record<string, string>} Rules A preset's name and the rule keys. */
/** @typedef {{row: number, column: number, length: number, vertical: boolean}} Berth */
/** @typedef {{name: string, mark?: "miss" | "hit" | "sunk", water?: boolean}} Cell */
/** @typedef {{cell: string, result: string, answer: string, volley?: number, assumed?: boolean}} Shot */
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
 * @property {Berth[]} [wrecks]
 * @property {Shot[]} shots
 * @property {number} at
 * @property {number} [volley]
 * @property {boolean} finished
 * @property {string[]} [notes]
 * @property {string[]} [picked]
 */

/** @typedef {{history: unknown, undo: boolean, redo: boolean}} Edited */

/**
 * @typedef {object} Entry
 * @property {string} prior
 * @property {number} [afloat]
 * @property {number} [joins]
 * @property {{cell: string, answer: string, answers: (Shot & {conflicts?: boolean})[]}} [choice]
 * @property {{reason: string, mend?: string[]}} [conflict]
 */

/** @typedef {Position & Entry & Edited} Sheet */
/** @typedef {{key: string, value: string, example?: boolean}} Choice A setting that may mend a refusal. */

/**
 * @typedef {object} Odds
 * @property {boolean} exact
 * @property {string} fleets
 * @property {number} stderr
 * @property {number[][]} probability
 * @property {Kind[]} ships
 * @property {number} [remembered]
 */

/** @typedef {{best: string, shots: string[], volley?: string[]}} Best */

/**
 * The interchangeable ships of one name.
 * @typedef {{name: string, length: number, count: number, afloat: number, probability: number[][]}} Kind
 */

/**
 * @typedef {object} Fleet
 * @property {Position} board
 * @property {(Berth | null)[]} ships
 * @property {string[]} faults
 * @property {boolean} ready
 * @property {number} chosen
 * @property {boolean} vertical
 * @property {Berth[][]} [ghosts]
 */

/** @typedef {Fleet & Edited} Layout */

/** @typedef {{rules?: Rules, games: number, learned?: string}} Memory */
/** @typedef {{memories: Memory[], file?: Memory}} Memories */

/** @typedef {{position: Position, ships?: Berth[], latest?: Shot[]}} Waters */

/**
 * @typedef {object} Game
 * @property {string} saved
 * @property {string} [learned]
 * @property {string} opponent
 * @property {"you" | "opponent"} [turn]
 * @property {"you" | "opponent"} [winner]
 * @property {number} [volley]
 * @property {boolean} resigned
 * @property {number} [remembered]
 * @property {string[]} [notes]
 * @property {Waters} yours
 * @property {Waters} theirs
 */

/** @typedef {{name: string, record: string, ships?: Berth[]}} Side One player's shots, and the fleet that they fell on. */

/** @typedef {Side & {shots: number, player: number, forfeit?: string, detail?: string}} Played */
/** @typedef {{number: number, winner: number | null, sides: Played[]}} Listed */
/** @typedef {{total: number, players: string[], games: Listed[], more: boolean, notes?: string[]}} Results */
/** @typedef {(Position & {kind: "record"}) | (Results & {kind: "results"}) | (Memory & {kind: "memory"})} Opened */

/**
 * @typedef {object} Judgement
 * @property {number} number
 * @property {number} [volley]
 * @property {string} cell
 * @property {boolean} repeat
 * @property {number} chance
 * @property {string} engine
 * @property {number} engine_chance
 * @property {string} fleets
 * @property {boolean} exact
 */

/** @typedef {{exact: boolean, shots: Judgement[], worst: number[], luck: {hits: number, expected: number}}} Report */

export {};
