import { ALERT_LOOKS } from '../../../shared/alerts.ts';
import type { Overview } from '../../../shared/contract/overview.ts';
import type { EngineState } from './keeper.ts';
import { ABSENCE_TITLES, counted, refusedFiles } from './words.ts';

/** Windows cuts a tooltip off here. */
const LONGEST_TOOLTIP = 127;

export interface TrayStatus {
  icon: 'working' | 'attention' | 'offline';
  lines: string[];
}

export function trayStatus(state: EngineState): TrayStatus {
  if (state.kind === 'starting') return { icon: 'offline', lines: ['Starting'] };
  if (state.kind !== 'running') return { icon: 'attention', lines: [ABSENCE_TITLES[state.kind]] };

  const { connection, counts, instruments } = state.overview;
  const needs = needsOf(state.overview);
  // A busy lab always has something to review, which must not hide an outage.
  if (connection.state === 'offline') {
    const waiting = counted(counts.results.queued, 'result is', 'results are');
    return { icon: 'offline', lines: [`The LIMS is offline, and ${waiting} waiting`, ...needs] };
  }
  if (needs.length > 0) return { icon: 'attention', lines: needs };
  if (instruments.length === 0) return { icon: 'attention', lines: ['No export folder is set up'] };
  return { icon: 'working', lines: [`Watching ${counted(instruments.length, 'instrument', 'instruments')}`] };
}

export function tooltipOf(name: string, { lines }: TrayStatus): string {
  const text = [name, ...lines].join('\n');
  return text.length > LONGEST_TOOLTIP ? `${text.slice(0, LONGEST_TOOLTIP - 1)}…` : text;
}

function needsOf({ alerts, counts: { results, exports } }: Overview): string[] {
  const raised = ALERT_LOOKS.filter(({ kind }) => alerts.some((alert) => alert.kind === kind));
  const needs = raised.map(({ title }) => title);
  if (results.held > 0) needs.push(`${counted(results.held, 'result is', 'results are')} held`);
  if (exports.refused > 0) needs.push(refusedFiles(exports.refused));
  return needs;
}
