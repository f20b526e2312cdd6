import { join } from 'node:path';
import type { z } from 'zod';
import { type InstrumentSettings, instrumentSettingsSchema } from '../../shared/settings.ts';
import { writeGcExport } from './exports/gc.ts';
import { writeHplcExport } from './exports/hplc.ts';
import { writeDigestSheet, writeIcpMsExport } from './exports/icp-ms.ts';
import type { DemoFile, DemoRun } from './exports/sequence.ts';

export interface DemoInstrument {
  /** Its folder is a subfolder of `exportsDir`. */
  settings(exportsDir: string): InstrumentSettings;
  /**
   * Makes up a run's exports, the same every time. Every sample goes through without a hold,
   * except the last of three or more, which gives the analyst something to review.
   */
  write(run: DemoRun, settings?: InstrumentSettings): DemoFile[];
}

function settingsIn(
  fields: z.input<typeof instrumentSettingsSchema> & { folder: string },
): DemoInstrument['settings'] {
  return (exportsDir) =>
    instrumentSettingsSchema.parse({
      ...fields,
      folder: join(exportsDir, fields.folder),
      decimalMark: 'point',
      dateOrder: 'month-first',
    });
}

/**
 * The HPLC and the ICP-MS have a method whose QC passes, and the GC-MS shows the simple flow. The ICP-MS
 * also has a prep sheet and action limits.
 */
export const DEMO_INSTRUMENTS: DemoInstrument[] = [
  {
    settings: settingsIn({
      name: 'HPLC 1',
      folder: 'hplc',
      category: 'cannabinoids',
      basis: 'sample',
      suffixes: 'usual',
      ranges: { unit: '%', analytes: { '*': { lod: '0.005', loq: '0.015' }, thca: { loq: '0.02' } } },
      qc: { checks: { blank: 'required' }, criteria: { '*': { ccvLow: '90', ccvHigh: '110' } } },
    }),
    write: (run) => [writeHplcExport(run)],
  },
  {
    settings: settingsIn({ name: 'GC-MS 1', folder: 'gc-ms', category: 'terpenes', basis: 'sample' }),
    write: (run) => [writeGcExport(run)],
  },
  {
    settings: settingsIn({
      name: 'ICP-MS 1',
      folder: 'icp-ms',
      category: 'metals',
      basis: 'vial',
      applied: ['dilution'],
      actionLimits: true,
      reportUnit: 'ppm',
      ranges: {
        unit: 'ppb',
        analytes: { '*': { lod: '0.01', loq: '0.03', top: '10' }, mercury: { lod: '0.005', loq: '0.015' } },
      },
      qc: {
        checks: { internalStandard: 'required' },
        criteria: { '*': { ccvAmount: '5', internalStandardLow: '60', internalStandardHigh: '125' } },
      },
    }),
    // A demo lab keeps the settings that it was made with, which may take the prep to be in the numbers.
    write: (run, settings) =>
      settings?.applied?.includes('mass')
        ? [writeIcpMsExport(run, { includesPrep: true })]
        : [writeDigestSheet(run), writeIcpMsExport(run)],
  },
];
