import type { LimsCategory, SampleInLims } from '../../../shared/contract/orders.ts';
import type { LabData } from '../../../shared/lims/test-results.ts';
import { filesOfSample, withoutRecord } from '../../orders/files.ts';
import { logOf, sampleFormOf } from '../../orders/forms.ts';
import type { Review } from '../../results/evaluate.ts';
import type { Link } from '../../sync/link.ts';
import { carryOver } from '../../sync/merging/carry-over.ts';
import { describeCategories } from '../../sync/merging/describe-categories.ts';
import { readSampleProgress } from '../../sync/mirror/progress.ts';
import { readBackRuleOf } from '../../sync/outbox/read-back-rule.ts';

export async function sampleInLims(
  { store, catalogues }: Review,
  link: Link,
  sampleId: string,
): Promise<SampleInLims> {
  const sample = await readSampleProgress(store, link, sampleId);
  const { compounds: known } = catalogues.of(link.lims);

  function categoriesOf(labData: LabData | null | undefined): LimsCategory[] | null {
    return labData ? describeCategories(carryOver(labData, readBackRuleOf(store, link)), known) : null;
  }

  return {
    draft: categoriesOf(sample.lab_data_draft),
    published: categoriesOf(sample.lab_data),
    form: sampleFormOf(sample),
    typeName: sample.sample_type_name ?? null,
    testPackages: sample.test_packages,
    weight: { amount: sample.weight_on_hand ?? null, unit: sample.weight_on_hand_unit ?? null },
    files: filesOfSample(sample).map(withoutRecord),
    log: logOf(sample),
  };
}
