import type { SampleSummary } from '../../../shared/contract/orders.ts';
import {
  WORKLIST_CHECKS,
  type Worklist,
  type WorklistCheck,
  type WorklistRow,
} from '../../../shared/contract/worklist.ts';
import { toPlain } from '../../../shared/decimal.ts';
import { type ControlKind, demandOf, QC_LABELS } from '../../../shared/qc.ts';
import type { InstrumentSettings } from '../../../shared/settings.ts';
import { UserError } from '../../basics/errors.ts';
import { currentLims } from '../../store/connection.ts';
import { getInstrument } from '../../store/instruments.ts';
import { getSample, samplesNamed } from '../../store/mirror.ts';
import type { Store } from '../../store/store.ts';
import { InjectionNames, type Role } from './names.ts';

export function requiredChecks(instrument: InstrumentSettings): WorklistCheck[] {
  return WORKLIST_CHECKS.filter((kind) => demandOf(kind, instrument) === 'required');
}

/** Each batch has its blank and LCS first, and its first sample's duplicate and spike. CCVs bracket it all. */
export function sequenceOf(store: Store, { instrumentId, sampleIds, plan }: Worklist): WorklistRow[] {
  const lims = currentLims(store);
  const { settings } = getInstrument(store, instrumentId);
  const names = new InjectionNames(settings, (name) => samplesNamed(store, lims, name), plan.nameBy);
  const checks = new Set([...plan.checks, ...requiredChecks(settings)]);
  const dilutions = [...new Set(plan.dilutions.map(toPlain))];

  function control(kind: ControlKind, number: number): WorklistRow[] {
    if (!checks.has(kind)) return [];
    const type = kind === 'blank' ? 'Blank' : 'QC';
    return [{ name: names.ofControl(kind, number), type, description: QC_LABELS[kind] }];
  }

  function injections(sample: SampleSummary, role: Role): WorklistRow[] {
    if (role !== 'sample' && !checks.has(role)) return [];
    return dilutions.map((dilution) => ({
      name: names.ofSample(sample, role, dilution),
      type: 'Sample',
      description: [sample.name, role !== 'sample' && role, dilution !== '1' && `diluted ${dilution}x`]
        .filter(Boolean)
        .join(', '),
    }));
  }

  const rows = [...new Set(sampleIds)].flatMap((sampleId, index) => {
    const sample = getSample(store, { lims, sampleId });
    if (!sample) throw new UserError(`The LIMS has no sample ${sampleId}. Reload the page.`);
    if (index % plan.batchSize !== 0) return injections(sample, 'sample');
    const batch = index / plan.batchSize + 1;
    return [
      ...control('blank', batch),
      ...control('lcs', batch),
      ...injections(sample, 'sample'),
      ...injections(sample, 'duplicate'),
      ...injections(sample, 'spike'),
    ];
  });

  const bracketed = rows.flatMap((row, index) =>
    index % plan.ccvEvery === 0 ? [...control('ccv', index / plan.ccvEvery + 1), row] : row,
  );
  return [...bracketed, ...control('ccv', Math.ceil(rows.length / plan.ccvEvery) + 1)];
}
