// Numbers as people read them.

/**
 * Returns a chance in whole percent. Only counting can show one to be impossible or certain.
 * @param {number} chance @param {boolean} exact
 */
export function percent(chance, exact) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && (!exact || chance > 1e-12)) return "<1";
  if (rounded === 100 && (!exact || chance < 1 - 1e-9)) return ">99";
  return String(rounded);
}

/** Returns a chance with its sign, and marked if it was sampled. @param {number} chance @param {boolean} exact */
export const chanceText = (chance, exact) => `${exact ? "" : "≈"}${percent(chance, exact)}%`.replace(/≈([<>])/, "$1");

/** @param {number} power */
export const powerOfTen = (power) => "10" + String(power).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit]);

/** Returns a number of fleets with every digit. @param {string} fleets */
export const inFull = (fleets) => BigInt(fleets).toLocaleString("en");

/** Returns a number of fleets in a few characters. @param {string} fleets @param {boolean} exact */
export function inBrief(fleets, exact) {
  const value = Number(fleets);
  if (exact && value < 1e8) return inFull(fleets);
  const digits = exact ? 3 : 2;
  const [mantissa, power] = value.toExponential(digits - 1).split("e+");
  const words = value.toLocaleString("en", {
    notation: value < 1e6 ? "standard" : "compact",
    compactDisplay: "long",
    maximumSignificantDigits: digits,
  });
  return (exact ? "" : "≈") + (+power < 15 ? words : `${mantissa} × ${powerOfTen(+power)}`);
}

/** @param {number} n @param {string} noun */
export const plural = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} time as JSON has it */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {import("./types.js").Rules} rules */
export const rulesName = ({ preset, size, fleet, touch, announce, turn }) =>
  preset || `${size} with ${fleet} (${touch}, ${announce}, ${turn})`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
