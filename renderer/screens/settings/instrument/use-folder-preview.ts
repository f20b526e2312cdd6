import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type Instrument, previewRequestSchema } from '../../../../shared/contract/settings.ts';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../../engine/refresh.ts';
import type { Draft } from './draft.ts';

type LeaveOut = 'all' | string[];

/** A folder is read once its path is complete, and not at each keystroke: `C:\` is a whole disk. */
export function useFolderPreview(draft: Draft, saved: Instrument | undefined) {
  const { api } = useEngine();
  const [shown, setShown] = useState<{ folder: string; leaveOut: LeaveOut }>({ folder: '', leaveOut: [] });
  const { include, ignoreOlderThanDays, decimalMark, dateOrder, layouts } = draft;
  const folder = draft.folder.trim();
  // A wider pattern or age brings in files too.
  const isNew = folder !== '' && (!saved || scopeOf({ ...draft, folder }) !== scopeOf(saved.settings));
  const isChosen = folder === shown.folder || folder === saved?.settings.folder;
  const input = {
    folder,
    include,
    ignoreOlderThanDays,
    decimalMark,
    dateOrder,
    layouts,
    instrumentId: saved?.id,
  };
  const isValid = previewRequestSchema.safeParse(input).success;
  const active = isNew && isChosen && isValid;
  const query = useQuery(
    api.settings.previewFolder.queryOptions({ input, enabled: active, meta: ON_DEMAND, gcTime: 0 }),
  );

  function show(chosen: string) {
    if (chosen.trim() !== shown.folder) setShown({ folder: chosen.trim(), leaveOut: [] });
  }

  return {
    query,
    active,
    seen: !isNew || active,
    show,
    leaveOut: active && folder === shown.folder ? shown.leaveOut : [],
    setLeaveOut: (leaveOut: LeaveOut) => setShown({ folder, leaveOut }),
  };
}

function scopeOf({
  folder,
  include,
  ignoreOlderThanDays,
}: Pick<Draft, 'folder' | 'include' | 'ignoreOlderThanDays'>) {
  return JSON.stringify([folder, include, ignoreOlderThanDays]);
}
