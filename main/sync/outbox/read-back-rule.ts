import type { ReadBackRule } from '../../../shared/lims/test-results.ts';
import { BRIDGE, recordAudit } from '../../store/audit.ts';
import { resumeAwaitingRule } from '../../store/deliveries.ts';
import { getPreference, PREFERENCES, setPreference } from '../../store/preferences.ts';
import type { Store } from '../../store/store.ts';
import type { Link } from '../link.ts';

/** What the LIMS was seen to do outranks what the settings say of it, until a person changes them. */
export function readBackRuleOf(store: Store, link: Link): ReadBackRule | null {
  return getPreference(store, PREFERENCES.observedReadBack(link.lims)) ?? link.readBack;
}

export function recordObservedRule(store: Store, link: Link, rule: ReadBackRule): void {
  if (!setPreference(store, PREFERENCES.observedReadBack(link.lims), rule)) return;
  resumeAwaitingRule(store, link.lims);
  const summary = `Found that ${link.lims} follows the read-back rule "${rule}"`;
  recordAudit(store, { actor: BRIDGE, subject: 'connection', summary, before: link.readBack, after: rule });
}
