import type { SampleSummary } from '../../../shared/contract/orders.ts';
import type { WorklistPlan } from '../../../shared/contract/worklist.ts';
import { decimal, toPlain } from '../../../shared/decimal.ts';
import { NUMBER_PLACEHOLDER, suffixRulesOf } from '../../../shared/method.ts';
import { type ControlKind, QC_LABELS, USUAL_QC_NAMES } from '../../../shared/qc.ts';
import type { InstrumentSettings } from '../../../shared/settings.ts';
import { readSuffixes } from '../../../shared/suffixes.ts';
import { UserError } from '../../basics/errors.ts';
import { kindOf } from '../../formats/table/sample-type.ts';
import { matchSample, type SampleLookup } from '../../results/match-sample.ts';
import { controlNamed } from '../../results/runs/roles.ts';

export type Role = 'sample' | 'duplicate' | 'spike';

/** Names injections, and proves each name with the code that will read it back from the export. */
export class InjectionNames {
  readonly #instrument: InstrumentSettings;
  readonly #lookup: SampleLookup;
  readonly #nameBy: WorklistPlan['nameBy'];

  constructor(instrument: InstrumentSettings, lookup: SampleLookup, nameBy: WorklistPlan['nameBy']) {
    this.#instrument = instrument;
    this.#lookup = lookup;
    this.#nameBy = nameBy;
  }

  /** A lab ID that another sample shares, or that is a bare vial number, gives way to the LIMS's ID. */
  ofSample(sample: SampleSummary, role: Role, dilution: string): string {
    const factor = decimal(dilution).eq(1) ? null : toPlain(dilution);
    const ids = this.#nameBy === 'limsId' && sample.limsId ? [sample.limsId, sample.id] : [sample.id];
    const roleSuffixes = role === 'sample' ? [''] : this.#suffixes(role, '1');
    const dilutionSuffixes = factor === null ? [''] : this.#suffixes('dilution', factor);
    const names = ids.flatMap((id) =>
      roleSuffixes.flatMap((first) => dilutionSuffixes.map((second) => id + first + second)),
    );

    const name = names.find((candidate) => {
      const rules = suffixRulesOf(this.#instrument);
      const parts = readSuffixes(candidate, rules, (text) => this.#lookup(text).length > 0);
      const match = this.#match(candidate);
      const isItsOwn = match.kind === 'matched' && match.sampleId === sample.id;
      return isItsOwn && parts.role === role && parts.dilution === factor;
    });
    if (name) return name;
    throw new UserError(
      `"${names[0]}" would not be read back as sample ${sample.id}. Untick that sample, or change the suffixes of ${this.#instrument.name}.`,
    );
  }

  ofControl(kind: ControlKind, number: number): string {
    const { qc, name: instrument } = this.#instrument;
    const name = (qc?.names[kind] ?? USUAL_QC_NAMES[kind])
      .map((stem) => `${stem}-${number}`)
      .find((text) => (!qc || controlNamed(text, qc) === kind) && this.#match(text).kind === 'ignored');
    if (name) return name;
    throw new UserError(
      `None of the QC names of ${instrument} would be read back as a ${QC_LABELS[kind]}. Change them in its settings.`,
    );
  }

  /** As from an export with no type column, where the name alone must tell. */
  #match(name: string) {
    const names = { sample: name, sampleId: null, dataFile: null, ...kindOf('', name) };
    return matchSample(names, this.#instrument, this.#lookup);
  }

  #suffixes(meaning: Exclude<Role, 'sample'> | 'dilution', number: string): string[] {
    const suffixes = suffixRulesOf(this.#instrument)
      .filter(({ means }) => means === meaning)
      .map(({ suffix }) => suffix.replace(NUMBER_PLACEHOLDER, number))
      .map((suffix) => (/^[_+(-]/.test(suffix) ? suffix : `_${suffix}`));
    if (suffixes.length > 0) return suffixes;
    throw new UserError(
      `${this.#instrument.name} has no suffix that means a ${meaning}, so it could not read one back. Add one in its settings.`,
    );
  }
}
