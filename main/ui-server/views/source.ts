import type { Source } from '../../../shared/contract/source.ts';
import { UserError } from '../../basics/errors.ts';
import type { Lab } from '../../lab.ts';
import { STALE } from '../../results/decide.ts';
import { getExport } from '../../store/exports.ts';
import { injectionsById } from '../../store/injections.ts';
import { getResult } from '../../store/results.ts';

interface SourceQuery {
  id: number;
  lineKey?: string;
  around?: number;
}

export async function sourceOf({ store, archive, parser }: Lab, query: SourceQuery): Promise<Source> {
  const { lines = [], injectionIds = [] } = getResult(store, query.id)?.workings ?? {};
  const line = lines.find(({ key }) => query.lineKey === undefined || key === query.lineKey);
  const injection = injectionsById(store, line ? [line.injectionId] : injectionIds).at(-1);
  if (!injection || (query.lineKey !== undefined && !line)) throw new UserError(STALE);

  const { path, exportId, data } = injection;
  const reading = line?.reading ?? data.readings[0];
  const hash = getExport(store, exportId)?.hash;
  if (!reading || !hash) throw new UserError(`${path} has no reading of "${data.sample}" to show.`);

  const { analyte, at, raw } = reading;
  const excerpt = await parser.run('excerpt', await archive.read(hash), { at, raw, around: query.around });
  if ('status' in excerpt) throw new UserError(excerpt.reason);
  return { ...excerpt, path, sample: data.sample, reading: { analyte, at, raw } };
}
