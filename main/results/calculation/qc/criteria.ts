import { criteriaOf, type QcSettings } from '../../../../shared/qc.ts';
import { remember } from '../../remember.ts';

const bySettings = new WeakMap<QcSettings, Map<string, ReturnType<typeof criteriaOf>>>();

/** Every sample asks this for each analyte of each check. Settings are replaced, never changed in place. */
export function criteriaFor(qc: QcSettings, analyte: string): Readonly<ReturnType<typeof criteriaOf>> {
  const byAnalyte = remember(bySettings, qc, () => new Map());
  return remember(byAnalyte, analyte, () => criteriaOf(qc, analyte));
}
