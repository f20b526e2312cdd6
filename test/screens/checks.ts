export const TIMED = 'Sample,Analyte,Result,Unit,Date';

/** Lead, with a true amount of 2 ppm in every check. */
export const METALS_WITH_QC = {
  category: 'metals',
  reportUnit: 'ppm',
  suffixes: 'usual',
  qc: { criteria: { '*': { ccvAmount: '2', lcsAmount: '2' } } },
};

/** These recover 100, 102, 98, 104, 96, 101, 99, 103, 97 and 70%. */
const CCV_AMOUNTS = ['2.00', '2.04', '1.96', '2.08', '1.92', '2.02', '1.98', '2.06', '1.94', '1.40'];

/** One CCV a day from 1 March 2026, each in a run with no sample. */
export function dailyCcvs(amounts = CCV_AMOUNTS) {
  return amounts.map(
    (amount, day) => `CCV,Lead,${amount},ppm,2026-03-${String(day + 1).padStart(2, '0')} 08:00`,
  );
}
