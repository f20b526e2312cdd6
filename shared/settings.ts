import { z } from 'zod';
import { actionLimitsSchema } from './limits.ts';
import { CATEGORIES, CATEGORY_NAMES, type Category } from './lims/categories.ts';
import { readBackRuleSchema } from './lims/test-results.ts';
import { canConvert, isMassUnit, type LimsUnit, missingWeights } from './lims/units.ts';
import { methodFields } from './method.ts';
import { factorSchema, parseOptionsSchema } from './readings.ts';
import { categorySchema, instrumentUnitSchema, positiveDecimalSchema } from './setting-fields.ts';

export const DEFAULT_HEADER_PREFIX = 'X-Lims';

/** Stands for the sample's ID in a naming pattern. */
export const ID_PLACEHOLDER = '{id}';

const patternSchema = z
  .string()
  .trim()
  .refine((text) => text.split(ID_PLACEHOLDER).length === 2, `must hold ${ID_PLACEHOLDER} once`);

const includeSchema = z
  .string()
  .trim()
  .min(1, 'must be a pattern such as *.csv')
  .max(200)
  // Such a pattern would match nothing, and so keep every export out without a word.
  .refine(
    (text) => !/[{};]|, ?\*|^!|:|^[\\/]{2}|^\.\.|^\.\w+$/.test(text),
    'must be one name or path within the folder, with only * and ? as wildcards, such as *.csv',
  );

export const instrumentFieldsSchema = z.strictObject({
  name: z.string().trim().min(1, 'is required').max(80),
  /** Its results are typed in the app, so it has no folder. */
  typed: z.boolean().optional(),
  folder: z.string().trim().default(''),
  /** A second folder, which is read only for prep sheets. */
  prepFolder: z.string().trim().min(1, 'must be a folder').optional(),
  /** Only files that match one of these are read. */
  include: z.array(includeSchema, 'must be a list, such as ["*.csv"]').optional(),
  ignoreOlderThanDays: z.int('must be a whole number of days').min(1, 'must be at least 1').optional(),
  /** Treats the folder as a share even where it cannot be told to be one. */
  polling: z.boolean().optional(),
  category: z.union(
    [categorySchema, z.array(categorySchema).min(1)],
    `must be one of ${CATEGORY_NAMES.join(', ')}, or a list of them`,
  ),
  basis: z.enum(['sample', 'vial']),
  /** Under the basis `sample`, only `dilution` matters: it vouches for one that the export does not show. */
  applied: z.array(factorSchema).optional(),
  unit: instrumentUnitSchema.optional(),
  unitOverride: instrumentUnitSchema.optional(),
  digits: z.int().min(0).max(12).optional(),
  digitsMethod: z.enum(['round', 'significant']).optional(),
  release: z.enum(['automatic', 'review', 'two-person']).default('automatic'),
  analytes: z.record(z.string(), z.string().trim().min(1).nullable()).default({}),
  onlyListedAnalytes: z.boolean().default(false),
  /** The extract volume in mL, where the file has none. */
  volume: positiveDecimalSchema.optional(),
  /** The unit of a sample amount that the file gives without one. */
  sampleAmountUnit: z.enum(['g', 'mg']).optional(),
  /** What to send for a reading such as `<0.006`. */
  belowLimit: z.enum(['zero', 'half-limit']).optional(),
  /** Sample names, such as `{id}_A`, that the lab accepts as that sample. */
  namePatterns: z.array(patternSchema).default([]),
  /** The same for data file names, where `#` stands for any run of digits. */
  dataFilePatterns: z.array(patternSchema).default([]),
  /** Names, or patterns such as `{id}-DUP`, that are never a client's sample. */
  neverSamples: z.array(z.string().trim().min(1)).default([]),
  ...parseOptionsSchema.shape,
  ...methodFields,
});
export type InstrumentSettings = z.output<typeof instrumentFieldsSchema>;

/** It is checked even beside other faults, so that a form shows them all at once. */
const FOLDER_RULE = { path: ['folder'], when: ({ value }: { value: unknown }) => value instanceof Object };

const placedInstrumentSchema = instrumentFieldsSchema
  .refine(({ typed, folder }) => typed || folder !== '', { ...FOLDER_RULE, error: 'is required' })
  .refine(({ typed, folder }) => !typed || folder === '', {
    ...FOLDER_RULE,
    error: 'must be left out where results are typed',
  });

export const instrumentSettingsSchema = placedInstrumentSchema.superRefine((instrument, context) => {
  const complain = (path: (string | number)[], message: string) =>
    context.addIssue({ code: 'custom', path, message });
  const presentations = [
    { path: [], settings: instrument },
    ...(instrument.bySampleKind ?? []).map((changes, index) => ({
      path: ['bySampleKind', index],
      settings: { ...instrument, ...withoutUndefined(changes) },
    })),
  ];

  for (const category of categoriesOf(instrument)) {
    const { digits, digitsMethod } = reportingOf(instrument, category);
    if (digitsMethod === 'significant' && (digits < 1 || digits > 8)) {
      complain(['digits'], 'must be from 1 to 8 for significant figures');
    }
    for (const { path, settings } of presentations) {
      for (const [field, message] of presentationFaults(settings, category))
        complain([...path, field], message);
    }
  }
});

function presentationFaults(settings: InstrumentSettings, category: Category): [string, string][] {
  const { unit } = reportingOf(settings, category);
  const { secondaryUnit = unit, dryWeight, qpcr } = settings;
  const { units } = CATEGORIES[category];
  if (!units.includes(unit)) return [['reportUnit', `cannot be ${unit}: ${describeReportUnits(category)}`]];

  const faults: [string, string][] = [];
  if (!units.includes(secondaryUnit) || !canConvert(unit, secondaryUnit)) {
    faults.push(['secondaryUnit', `cannot be ${secondaryUnit} beside ${unit}`]);
  }
  const isPerGram = isMassUnit(unit) && missingWeights([unit, secondaryUnit], {}).length === 0;
  if (dryWeight && (!isPerGram || category === 'moisture')) {
    faults.push(['dryWeight', 'is only for an analyte that is reported by weight, as in % or ppm']);
  }
  if (qpcr && category !== 'microbials') faults.push(['qpcr', 'is only for microbials']);
  if (qpcr?.present === 'cq' && unit !== 'cq') {
    faults.push(['reportUnit', 'must be cq to send the Cq itself, which is no count of colonies']);
  }
  return faults;
}

/** The settings as they are for one sample, given the names of its type, category and industry. */
export function settingsForSample(instrument: InstrumentSettings, sampleKinds: string[]): InstrumentSettings {
  const changes = instrument.bySampleKind?.find(({ kinds }) => sharesKind(kinds, sampleKinds));
  return changes ? { ...instrument, ...withoutUndefined(changes) } : instrument;
}

export function sharesKind(first: string[], second: string[]): boolean {
  return first.some((kind) => second.some((other) => other.toLowerCase() === kind.toLowerCase()));
}

function withoutUndefined(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export const headerPrefixSchema = z
  .string()
  .trim()
  .regex(/^[A-Za-z][A-Za-z0-9-]*[A-Za-z0-9]$/, 'must be letters, digits and hyphens, such as X-Lims');

const PROXY_HINT = 'must be an address such as http://proxy.example.com:8080';

const proxySchema = z
  .string()
  .trim()
  .refine((address) => !address.includes('@'), {
    error: 'must hold no user name or password: put those in the environment variable HTTPS_PROXY',
    abort: true,
  })
  .pipe(
    z.url({ protocol: /^https?$/, error: PROXY_HINT, abort: true }).regex(/^\w+:\/\/[^/?#]+\/?$/, PROXY_HINT),
  );

export const limsSettingsSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an address such as https://lims.example.com' })
    .refine((url) => !/[@?#]/.test(url), 'must hold no user name, password or query')
    .transform((url) => url.replace(/\/+$/, '')),
  headerPrefix: headerPrefixSchema.default(DEFAULT_HEADER_PREFIX),
  readBack: readBackRuleSchema.optional(),
  /** Allows plain HTTP beyond this PC, as to another PC's embedded LIMS. */
  allowHttp: z.boolean().optional(),
  /** If absent, the environment decides. */
  proxy: proxySchema.optional(),
  /** The certificate of the lab's own authority, which is trusted beside the usual ones. */
  caFile: z
    .string()
    .trim()
    // Windows copies a path with quotes around it.
    .transform((path) => path.replace(/^"(.*)"$/, '$1'))
    .pipe(z.string().min(1, 'must be the path of a certificate file'))
    .optional(),
});
export type LimsSettings = z.output<typeof limsSettingsSchema>;

export const settingsFileSchema = z.strictObject({
  lims: limsSettingsSchema.nullish(),
  instruments: z
    .array(instrumentSettingsSchema)
    .default([])
    .refine(
      (instruments) => new Set(instruments.map(({ name }) => name.toLowerCase())).size === instruments.length,
      'must each have a name of their own',
    ),
  /** They replace the lab's limits. A file without them leaves those alone. */
  limits: actionLimitsSchema.optional(),
});
export type SettingsFile = z.output<typeof settingsFileSchema>;

export function categoriesOf(instrument: Pick<InstrumentSettings, 'category'>): Category[] {
  return [...new Set([instrument.category].flat())];
}

export function describeReportUnits(category: Category): string {
  const { label, units } = CATEGORIES[category];
  return `${label} are reported in ${units.join(', ')}`;
}

/** How the certificate shows a category. */
export interface Reporting {
  unit: LimsUnit;
  digits: number;
  digitsMethod: 'round' | 'significant';
}

const FALLBACK_SIGNIFICANT_FIGURES = 3;

/**
 * A category's default decimals suit only its default unit: metals have none, which would print
 * 0.49 ppm as 0. So any other unit gets significant figures.
 */
export function reportingOf(
  instrument: Pick<InstrumentSettings, 'reportUnit' | 'digits' | 'digitsMethod'>,
  category: Category,
): Reporting {
  const { defaultUnit, defaultDigits } = CATEGORIES[category];
  const { reportUnit: unit = defaultUnit, digits, digitsMethod } = instrument;
  if (digits !== undefined) return { unit, digits, digitsMethod: digitsMethod ?? 'round' };
  if (unit === defaultUnit && digitsMethod !== 'significant') {
    return { unit, digits: defaultDigits, digitsMethod: 'round' };
  }
  return { unit, digits: FALLBACK_SIGNIFICANT_FIGURES, digitsMethod: digitsMethod ?? 'significant' };
}
