import { UserError } from '../../basics/errors.ts';
import { type Cell, cleanText, type Row } from '../table/cells.ts';
import type { DraftInjection, DraftReading, Format, Warn } from '../table/draft.ts';
import { type StandardsByRow, withInternalStandards } from '../table/internal-standards.ts';
import { requireAmounts } from '../table/peaks.ts';
import { elementsAt, parseXml, rootNameOf, type XmlElement } from '../table/xml.ts';
import { ADVICE, CONVENTIONS, judgePeak } from './peak.ts';

/** The calibration has `COMPOUND` elements too, but under another path. */
const PATH_TO_SAMPLES = ['quandataset', 'groupdata', 'group', 'samplelistdata', 'sample'];

/** TargetLynx's whole dataset. An address such as `Sample 2!A3` is the second sample's third compound. */
export const targetLynxXml: Format = {
  id: 'waters-targetlynx-xml',
  name: 'Waters TargetLynx XML',
  conventions: CONVENTIONS,
  readsText: true,
  recognises: ({ text }) => rootNameOf(text) === 'quandataset',
  read({ text = '' }, warn) {
    const standards: StandardsByRow = new Map();
    const injections = elementsAt(parseXml(text), ...PATH_TO_SAMPLES).map((sample, index) =>
      readSample(sample, `Sample ${index + 1}`, standards, warn),
    );
    return requireAmounts(withInternalStandards(injections, standards), ADVICE);
  },
};

function attributeOf(element: XmlElement | undefined, name: string, row: Row): Cell | undefined {
  const value = element?.attributes.get(name);
  return value === undefined ? undefined : { text: cleanText(value), row, column: 0 };
}

function readSample(
  sample: XmlElement,
  sheet: string,
  standards: StandardsByRow,
  warn: Warn,
): DraftInjection {
  const row: Row = { sheet, number: 1, cells: [] };
  const field = (name: string) => attributeOf(sample, name, row);
  const fields = {
    // The sample text is in `desc`; `text` repeats the type.
    sample: field('desc'),
    sampleId: field('sampleid'),
    dataFile: field('name'),
    type: field('type'),
    date: field('createdate'),
    time: field('createtime'),
    dilution: field('dilutionfac'),
    volume: field('extractvolume'),
    sampleAmount: field('initamount'),
    multiplier: field('userdilutionfac'),
  };
  const readings = elementsAt(sample, 'compound').map((compound, index) => {
    const place = { ...row, number: index + 1 };
    const [standard] = elementsAt(compound, 'peak', 'ispeak');
    standards.set(place, { area: attributeOf(standard, 'area', place) });
    return readCompound(compound, place, warn);
  });
  return { row, fields, applied: {}, readings };
}

function readCompound(compound: XmlElement, row: Row, warn: Warn): DraftReading {
  const [peak, ...others] = elementsAt(compound, 'peak');
  const ofPeak = (name: string) => attributeOf(peak, name, row);
  const analyte = attributeOf(compound, 'name', row)?.text;
  const amount = peak ? ofPeak('analconc') : { text: '', row, column: 0 };
  if (!analyte || !amount || others.length > 0) {
    throw new UserError(
      `${row.sheet}'s compound ${row.number} needs a name and one PEAK with an "analconc". Export the dataset again.`,
    );
  }
  if (!peak) return { analyte, amount };

  const [response, flags, trace] = [ofPeak('area'), ofPeak('pkflags'), ofPeak('chromtrace')];
  const isOverMaximum = ofPeak('maxreplimflag')?.text === '1';
  return {
    analyte,
    amount,
    response,
    flags,
    nominal: attributeOf(compound, 'stdconc', row),
    ...judgePeak({ amount, signs: [response], flags, trace, isOverMaximum, zeroIsEmpty: true }, warn),
  };
}
