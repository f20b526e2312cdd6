import { SimpleGrid } from '@mantine/core';
import { QC_LABELS, type QcKind, USUAL_CRITERIA, USUAL_RUN_GAP_HOURS } from '../../../../../shared/qc.ts';
import { including } from '../../../../components/compound-choices.ts';
import { UnitInput } from '../../../../components/instrument-inputs.tsx';
import { Section } from '../../../../components/page.tsx';
import { AnalyteTable } from './analyte-table.tsx';
import { FigureInput } from './inputs.tsx';
import type { CriteriaField } from './method-draft.ts';
import type { PartProps } from './part-props.ts';
import { QcChecks } from './qc-checks.tsx';
import type { Figures } from './rows.ts';
import { demandsOf } from './wording.ts';

const CRITERIA: Record<QcKind, [CriteriaField, string][]> = {
  ccv: [
    ['ccvAmount', 'Amount'],
    ['icvAmount', 'In the ICV'],
    ['ccvLow', 'Low %'],
    ['ccvHigh', 'High %'],
  ],
  blank: [['blankMax', 'At most']],
  lcs: [
    ['lcsAmount', 'Amount'],
    ['lcsLow', 'Low %'],
    ['lcsHigh', 'High %'],
  ],
  spike: [
    ['spikeAmount', 'Added'],
    ['spikeLow', 'Low %'],
    ['spikeHigh', 'High %'],
  ],
  duplicate: [['rpdMax', 'RPD %']],
  internalStandard: [
    ['internalStandardLow', 'Low %'],
    ['internalStandardHigh', 'High %'],
  ],
};
const USUAL: Figures<CriteriaField> = { ...USUAL_CRITERIA, blankMax: '< LOQ' };

export function QcPart(props: PartProps<'qc'>) {
  const { value, problems, draft, compounds, choices, onChange } = props;
  const change = (fields: Partial<typeof value>) => onChange({ ...value, ...fields });
  const standards = [...value.internalStandards, ...(choices?.markedStandards ?? [])];
  const isCompound = (analyte: string) => compounds.some((compound) => compound.value === analyte);
  // On a plate, a control only has to amplify or not.
  const hasCriteria = !draft.method.on.includes('qpcr') || value.criteria.length > 0;

  // A check that is off shows its columns only while they hold figures, which could have a fault.
  const hasFigures = (kind: QcKind) =>
    value.criteria.some(({ figures }) => CRITERIA[kind].some(([field]) => field in figures));
  const columns = demandsOf(draft.method)
    .filter(({ kind, demand }) => demand !== 'off' || hasFigures(kind))
    .flatMap(({ kind }) =>
      CRITERIA[kind].map(([field, label]) => ({ field, label, group: QC_LABELS[kind], usual: USUAL[field] })),
    );

  return (
    <>
      <QcChecks {...props} />
      <SimpleGrid cols={2} spacing="sm" maw={720}>
        <UnitInput
          label="Unit of the amounts below"
          description="In the solution as it is injected."
          placeholder="The export’s own"
          value={value.unit ?? ''}
          error={problems.get('qc.unit')}
          onChange={(unit) => change({ unit: unit || undefined })}
        />
        <FigureInput
          label="A run ends after a pause of (hours)"
          description="Checks count only for the samples of their own run."
          placeholder={String(USUAL_RUN_GAP_HOURS)}
          value={value.runGapHours}
          error={problems.get('qc.runGapHours')}
          onChange={(runGapHours) => change({ runGapHours })}
        />
      </SimpleGrid>
      {hasCriteria && (
        <Section
          title="Criteria"
          description="An empty cell takes the figure shown in grey. An amount is needed only where the export does not give it."
        >
          <AnalyteTable
            label="the criteria"
            path="qc.criteria"
            columns={columns}
            rows={value.criteria}
            problems={problems}
            analytes={including(compounds, standards)}
            reported={choices?.reported}
            applies={(analyte, field) =>
              field.startsWith('internalStandard')
                ? standards.includes(analyte) || !isCompound(analyte)
                : isCompound(analyte)
            }
            onChange={(criteria) => change({ criteria })}
          />
        </Section>
      )}
    </>
  );
}
