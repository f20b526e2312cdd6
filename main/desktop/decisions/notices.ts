import { ALERT_LOOKS } from '../../../shared/alerts.ts';
import type { Overview } from '../../../shared/contract/overview.ts';
import type { HeldRun } from '../../../shared/contract/runs.ts';
import type { Absent, Running } from './keeper.ts';
import { ABSENCE_TITLES, counted, refusedFiles } from './words.ts';

/** A run's files come in a burst, and a new sample takes a poll of the LIMS to be found. */
const RUN_SETTLES_MS = 15_000;
/** Longer than a service takes to restart. */
const ABSENCE_SETTLES_MS = 60_000;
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
  /** It is not news before this time. */
  from: number;
  once: boolean;
}

/** Returns what gives the notifications that are due, from each state in turn. A run gets one, ever. */
export function createNotices(): (state: Running | Absent, now: number) => Notice[] {
  const told = new Map<string, { at: number; size: number }>();
  let absentSince: number | null = null;

  function isNews({ key, size, from, once }: Need, now: number): boolean {
    const last = told.get(key);
    if (now < from) return false;
    return !last || (!once && size > last.size && now - last.at >= REPEAT_AFTER_MS);
  }

  return (state, now) => {
    absentSince = state.kind === 'running' ? null : (absentSince ?? now);
    const needs = state.kind === 'running' ? needsOf(state) : [absenceNeed(state, absentSince ?? now)];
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
  return [...alertNeeds(overview), ...refusalNeeds(overview), ...heldRuns.map(runNeed)];
}

function alertNeeds({ alerts }: Overview): Need[] {
  return ALERT_LOOKS.flatMap(({ kind, title, link }) => {
    const [first, ...others] = alerts.filter((alert) => alert.kind === kind);
    if (!first) return [];
    const body = others.length > 0 ? `${first.message} And ${others.length} more.` : first.message;
    return {
      key: kind,
      size: 1 + others.length,
      from: 0,
      once: false,
      title,
      body,
      path: link?.href ?? '/today',
    };
  });
}

function refusalNeeds({ counts }: Overview): Need[] {
  const size = counts.exports.refused;
  if (size === 0) return [];
  const notice = { title: refusedFiles(size), body: 'Files says why.', path: '/files?status=refused' };
  return [{ key: 'refused', size, from: 0, once: false, ...notice }];
}

function runNeed({ id, instrument, label, receivedAt, held, awaitingApproval }: HeldRun): Need {
  const what =
    held === awaitingApproval
      ? `${counted(held, 'result awaits', 'results await')} approval`
      : `${counted(held, 'result needs', 'results need')} review`;
  const notice = { title: `${instrument}: ${what}`, body: label, path: `/review/runs/${id}` };
  return {
    key: `run ${id}`,
    size: held,
    from: Date.parse(receivedAt) + RUN_SETTLES_MS,
    once: true,
    ...notice,
  };
}

function absenceNeed({ kind, reason }: Absent, since: number): Need {
  const notice = { title: ABSENCE_TITLES[kind], body: `No export is being read. ${reason}`, path: '/today' };
  return { key: 'absent', size: 1, from: since + ABSENCE_SETTLES_MS, once: false, ...notice };
}

function summaryOf(news: Need[]): Notice {
  const titles = news.slice(0, MOST_AT_ONCE).map(({ title }) => title);
  return { title: `${news.length} things need attention`, body: `${titles.join('\n')}\n…`, path: '/today' };
}
