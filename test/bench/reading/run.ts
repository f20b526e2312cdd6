const ANALYTES = 150;
const STANDARDS = 6;
const CHECK_EVERY = 10;
const SHARE_DETECTED = 0.3;
const SECONDS_APART = 540;
const START = Date.UTC(2026, 11, 14, 8);

export const ANALYTE_NAMES = Array.from({ length: ANALYTES }, (_, index) => `Pesticide ${index + 1}`);
export const STANDARD_NAMES = Array.from({ length: STANDARDS }, (_, index) => `Standard ${index + 1}-d4`);

/** A figure with the places that the software shows. A workbook stores it as a number. */
export const figure = (value: number, places: number) => ({ text: value.toFixed(places) });

/** The same made-up pesticide run every time: samples with a check after every nine, which has every analyte. */
export function madeUpRun(injections: number) {
  const random = seeded(9);
  return Array.from({ length: injections }, (_, index) => {
    const isCheck = index % CHECK_EVERY === 0;
    const dilution = isCheck ? 1 : 25;
    const standards = STANDARD_NAMES.map((name, nth) => ({
      name,
      time: figure(2 + nth + random() / 50, 3),
      area: figure(50_000 + random() * 20_000, 1),
    }));
    return {
      isCheck,
      name: isCheck ? `CCV ${index / CHECK_EVERY + 1}` : `2612ABC0007.${String(index).padStart(4, '0')}`,
      acquired: new Date(START + index * SECONDS_APART * 1000),
      mass: figure(0.95 + random() / 10, 4),
      dilution,
      standards,
      readings: ANALYTE_NAMES.map((analyte, nth) => ({
        analyte,
        standard: standards[nth % STANDARDS],
        peak: isCheck || random() < SHARE_DETECTED ? peakOf(nth, dilution, random) : undefined,
      })),
    };
  });
}

function peakOf(nth: number, dilution: number, random: () => number) {
  const inVial = 0.5 + random() * 50;
  return {
    time: figure(1 + nth / 15 + random() / 50, 3),
    area: figure(inVial * (900 + nth), 1),
    inVial: figure(inVial, 4),
    diluted: figure(inVial * dilution, 4),
  };
}

/** Park and Miller's generator. */
function seeded(seed: number) {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}
