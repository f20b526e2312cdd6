import { z } from 'zod';
import { alertSchema } from '../../shared/contract/overview.ts';
import { readBackRuleSchema } from '../../shared/lims/test-results.ts';
import { limsSettingsSchema } from '../../shared/settings.ts';
import type { Store } from './store.ts';

/** A named value with the schema that checks it when it is loaded. */
interface Preference<Value> {
  name: string;
  schema: z.ZodType<Value>;
}

const compoundSchema = z.object({
  category: z.string(),
  name: z.string(),
  displayName: z.string(),
  synonymFor: z.string().nullable(),
});

export const PREFERENCES = {
  connection: { name: 'connection', schema: limsSettingsSchema },
  alerts: { name: 'alerts', schema: z.array(alertSchema) },
  importedSettingsHash: { name: 'imported-settings-hash', schema: z.string() },
  pinsRequired: { name: 'pins-required', schema: z.boolean() },
  embeddedLimsPort: { name: 'embedded-lims-port', schema: z.int() },
  demoRuns: (instrumentId: number) => ({
    name: `demo-runs ${instrumentId}`,
    schema: z.array(z.array(z.string())),
  }),
  ageLimit: (instrumentId: number) => ({
    name: `age-limit ${instrumentId}`,
    schema: z.object({ folder: z.string(), days: z.number(), notBeforeMs: z.number() }),
  }),
  typedForm: (category: string) => ({
    name: `typed-form ${category}`,
    schema: z.object({ compounds: z.array(z.string()), unit: z.string() }),
  }),
  lastScan: (folder: string) => ({ name: `last-scan ${folder}`, schema: z.string() }),
  mountPoint: (folder: string) => ({ name: `mount-point ${folder}`, schema: z.literal(true) }),
  compounds: (lims: string) => ({ name: `compounds ${lims}`, schema: z.array(compoundSchema) }),
  observedReadBack: (lims: string) => ({ name: `observed-read-back ${lims}`, schema: readBackRuleSchema }),
  mirror: (lims: string) => ({
    name: `mirror ${lims}`,
    schema: z.object({ mirroredAt: z.string(), newestChange: z.string().nullable() }),
  }),
};

export function getPreference<Value>(store: Store, preference: Preference<Value>): Value | null {
  const stored = storedPreference(store, preference);
  return stored === undefined ? null : preference.schema.parse(JSON.parse(stored));
}

/** As JSON, unchecked. */
export function storedPreference(store: Store, { name }: { name: string }): string | undefined {
  return store.get<{ value: string }>('SELECT value FROM preferences WHERE name = ?', name)?.value;
}

/** Null removes it. Returns whether anything changed. */
export function setPreference<Value>(
  store: Store,
  { name }: Preference<Value>,
  value: Value | null,
): boolean {
  if (value === null) return store.run('DELETE FROM preferences WHERE name = ?', name) > 0;
  const changes = store.run(
    `INSERT INTO preferences (name, value) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET value = excluded.value WHERE value <> excluded.value`,
    name,
    JSON.stringify(value),
  );
  return changes > 0;
}
