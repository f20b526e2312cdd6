import { ALERT_LOOKS } from '../../../shared/alerts.ts';
import type { Overview } from '../../../shared/contract/overview.ts';
import type { HeldRun } from '../../../shared/contract/runs.ts';
import type { Absent, Running } from './keeper.ts';
import { ABSENCE_TITLES, counted, refusedFiles } from './words.ts';

/** A run's files come in a burst, and a new sample takes a poll of the LIMS to be found. */
const RUN_SETTLES_MS = 15_000;
/** Longer than a service takes to restart. */
const ABSENCE_SETTLES_MS = 60_000;
/** Longer than most outages. An expired certificate or a proxy's refusal looks the same, and does not end. */
const OUTAGE_SETTLES_MS = 15 * 60_000;
/** So that a share which comes and goes, or a stream of unreadable files, cannot nag. */
const REPEAT_AFTER_MS = 60 * 60_000;
const MOST_AT_ONCE = 3;

export interface Notice {
  title: string;
  body: string;
  /** The screen that a click opens. */
  path: string;
}

/** Something that needs a person now. It is news when it appears, and again when its `size` grows. */
interface Need extends Notice {
  key: string;
  size: number;
  /** It is not news until it has lasted this long. */
  settlesMs?: number;
  /** What that is counted from, if not from when it appeared. */
  since?: number;
  once?: boolean;
}

/** Returns what gives the notifications that are due, from each state in turn. A run gets one, ever. */
export function createNotices(): (state: Running | Absent, now: number) => Notice[] {
  const told = new Map<string, { at: number; size: number }>();
  let appearedAt = new Map<string, number>();

  function isNews(
    { key, size, settlesMs = 0, since = appearedAt.get(key), once }: Need,
    now: number,
  ): boolean {
    const last = told.get(key);
    if (now - (since ?? now) < settlesMs) return false;
    return !last || (!once && size > last.size && now - last.at >= REPEAT_AFTER_MS);
  }

  return (state, now) => {
    const needs = state.kind === 'running' ? needsOf(state) : [absenceNeed(state)];
    appearedAt = new Map(needs.map(({ key }) => [key, appearedAt.get(key) ?? now]));
    // What has been put right is news if it comes back.
    if (state.kind === 'running') {
      const sizes = new Map(needs.map(({ key, size }) => [key, size]));
      for (const [key, last] of told) last.size = Math.min(last.size, sizes.get(key) ?? 0);
    }

    const news = needs.filter((need) => isNews(need, now));
    for (const { key, size } of news) told.set(key, { at: now, size });
    if (news.length > MOST_AT_ONCE) return [summaryOf(news)];
    return news.map(({ title, body, path }) => ({ title, body, path }));
  };
}

function needsOf({ overview, heldRuns }: Running): Need[] {
  return [
    ...alertNeeds(overview),
    ...outageNeeds(overview),
    ...refusalNeeds(overview),
    ...heldRuns.map(runNeed),
  ];
}

function alertNeeds({ alerts }: Overview): Need[] {
  return ALERT_LOOKS.flatMap(({ kind, title, link }) => {
    const [first, ...others] = alerts.filter((alert) => alert.kind === kind);
    if (!first) return [];
    const body = others.length > 0 ? `${first.message} And ${others.length} more.` : first.message;
    return { key: kind, size: (first.count ?? 1) + others.length, title, body, path: link?.href ?? '/today' };
  });
}

function outageNeeds({ connection, counts }: Overview): Need[] {
  const { queued } = counts.results;
  if (connection.state !== 'offline' || queued === 0) return [];
  const title = `${counted(queued, 'result is', 'results are')} waiting for the LIMS`;
  const notice = { title, body: connection.message ?? '', path: '/settings/connection' };
  return [{ key: 'outage', size: 1, settlesMs: OUTAGE_SETTLES_MS, ...notice }];
}

function refusalNeeds({ counts }: Overview): Need[] {
  const size = counts.exports.refused;
  if (size === 0) return [];
  return [
    {
      key: 'refused',
      size,
      title: refusedFiles(size),
      body: 'Files says why.',
      path: '/files?status=refused',
    },
  ];
}

function runNeed({ id, instrument, label, receivedAt, held, awaitingApproval }: HeldRun): Need {
  const what =
    held === awaitingApproval
      ? `${counted(held, 'result awaits', 'results await')} approval`
      : `${counted(held, 'result needs', 'results need')} review`;
  const notice = { title: `${instrument}: ${what}`, body: label, path: `/review/runs/${id}` };
  const timing = { since: Date.parse(receivedAt), settlesMs: RUN_SETTLES_MS, once: true };
  return { key: `run ${id}`, size: held, ...timing, ...notice };
}

function absenceNeed({ kind, reason, url }: Absent): Need {
  const body = url ? reason : `No export is being read. ${reason}`;
  return {
    key: 'absent',
    size: 1,
    settlesMs: ABSENCE_SETTLES_MS,
    title: ABSENCE_TITLES[kind],
    body,
    path: '/today',
  };
}

function summaryOf(news: Need[]): Notice {
  const titles = news.slice(0, MOST_AT_ONCE).map(({ title }) => title);
  return { title: `${news.length} things need attention`, body: `${titles.join('\n')}\n…`, path: '/today' };
}
