import type { Fields } from '../table/columns.ts';
import type { Details, Format, ReadingField, Warn } from '../table/draft.ts';
import { judgeMissingAmount } from '../table/peaks.ts';
import { rowWith } from '../table/row-tests.ts';
import { saysNo, saysYes } from '../table/yes-or-no.ts';
import { AMOUNT, isNotCalculated, judgeWords, resultsTable } from './results-table.ts';

const INJECTION = {
  sample: ['Sample Name'],
  sampleId: ['Sample ID'],
  dataFile: ['Original Filename'],
  type: ['Sample Type'],
  date: ['Acquisition Date & Time', 'Acquisition Date'],
  dilution: ['Dilution Factor'],
};
const READING = {
  analyte: ['Component Name'],
  unit: ['Conc. Units', 'Concentration Units'],
  response: ['Area', 'Height'],
  nominal: ['Actual Concentration'],
  flags: ['Outlier Reasons'],
};
const EXTRA = {
  time: ['Retention Time'],
  used: ['Used'],
  reportable: ['Reportable'],
  isStandard: ['IS'],
  role: ['Component Type'],
};
type Extra = keyof typeof EXTRA;

/** The results table of MultiQuant, which SCIEX OS has kept. */
export const multiQuant: Format = {
  id: 'sciex-multiquant-txt',
  name: 'SCIEX MultiQuant or SCIEX OS results table',
  ...resultsTable<Extra>({
    isHeader: rowWith([...INJECTION.sample, ...INJECTION.sampleId], READING.analyte, [
      AMOUNT,
      ...READING.response,
      ...EXTRA.time,
    ]),
    describe: (warn) => ({
      injection: INJECTION,
      reading: { ...READING, amount: [AMOUNT] },
      extra: EXTRA,
      details: (cells) => detailsOf(cells, warn),
    }),
    standard: { name: ['IS Name'], area: ['IS Area', 'IS Height'] },
  }),
};

function detailsOf(cells: Fields<ReadingField | Extra>, warn: Warn): Details {
  const { amount, response, time, flags, used, reportable, isStandard, role } = cells;
  if (!amount) return {};
  const internalStandard = saysYes(isStandard) || /^internal/i.test(role?.text ?? '');
  const details = {
    internalStandard,
    rejected: saysNo(used) || saysNo(reportable),
    flags: flags && isNotCalculated(flags) ? undefined : flags,
  };
  // N/A stands for no peak and for no curve alike.
  const isMissing = isNotCalculated(amount) && !internalStandard;
  return Object.assign(
    details,
    isMissing ? judgeMissingAmount(amount, [response, time], warn) : judgeWords(amount),
  );
}
