import { useEffect, useState } from 'react';

/** Mantine gives the focus back when a dialog closes, but not when it is removed. */
export function useFocusReturn() {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
    [opener],
  );
}
