import { CATEGORY_NAMES, categoryLabel } from '../shared/lims/categories.ts';
import type { PrepField } from '../shared/prep.ts';
import type { InstrumentSettings } from '../shared/settings.ts';

export const FACTOR_NAMES: Record<PrepField, string> = {
  mass: 'Sample mass',
  volume: 'Extract volume',
  dilution: 'Dilution',
  overall: 'Overall factor',
};

export const FACTOR_UNITS: Record<PrepField, string> = {
  mass: 'g',
  volume: 'mL',
  dilution: '×',
  overall: 'mL/g',
};

export interface Choice<Value extends string> {
  value: Value;
  label: string;
  description?: string;
}

type ChoicesOf<Field extends keyof InstrumentSettings> = Choice<Extract<InstrumentSettings[Field], string>>[];

export const BASIS_CHOICES: ChoicesOf<'basis'> = [
  {
    value: 'vial',
    label: 'The solution in the vial',
    description: 'Such as µg/mL. Sample mass, extract volume and dilution are applied here.',
  },
  {
    value: 'sample',
    label: 'The sample itself',
    description: 'Such as % or mg/g. The instrument’s software has applied the prep already.',
  },
];

export const RELEASE_CHOICES: ChoicesOf<'release'> = [
  { value: 'automatic', label: 'At once, if nothing holds it' },
  { value: 'review', label: 'After one person approves' },
  { value: 'two-person', label: 'After two people approve' },
];

export const BELOW_LIMIT_CHOICES: ChoicesOf<'belowLimit'> = [
  { value: 'zero', label: 'Send zero' },
  { value: 'half-limit', label: 'Send half of the limit' },
];

export const DECIMAL_MARK_CHOICES: ChoicesOf<'decimalMark'> = [
  { value: 'point', label: 'Point, as in 1.25' },
  { value: 'comma', label: 'Comma, as in 1,25' },
];

export const DATE_ORDER_CHOICES: ChoicesOf<'dateOrder'> = [
  { value: 'day-first', label: 'Day first, as in 31/01/2026' },
  { value: 'month-first', label: 'Month first, as in 01/31/2026' },
];

export const MASS_UNIT_CHOICES: ChoicesOf<'sampleAmountUnit'> = [
  { value: 'g', label: 'Grams' },
  { value: 'mg', label: 'Milligrams' },
];

export const CATEGORY_CHOICES = CATEGORY_NAMES.map((value) => ({ value, label: categoryLabel(value) }));

export const UNDER_LOQ_CHOICES: ChoicesOf<'underLoqInSums'> = [
  { value: 'zero', label: 'Nothing' },
  { value: 'measured', label: 'What was measured' },
  { value: 'loq', label: 'Its LOQ' },
];
