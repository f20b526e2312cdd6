import { useWindowEvent } from '@mantine/hooks';
import { useState } from 'react';
import { TOKEN_PARAMETER } from '../../shared/contract/paths.ts';

const STORAGE_KEY = 'assay-bridge.token';

/** Anything else could not be sent in a header, and the failure would look like a stopped engine. */
const HEADER_SAFE = /^[\x21-\x7e]+$/;

export function useToken(): string | null {
  const [token, setToken] = useState(takeToken);
  useWindowEvent('hashchange', () => setToken(takeToken()));
  return token;
}

/** Moves a token out of the address, where it could be copied or bookmarked, and into storage. */
function takeToken(): string | null {
  const given = new URLSearchParams(location.hash.slice(1)).get(TOKEN_PARAMETER);
  if (given !== null) {
    if (HEADER_SAFE.test(given)) localStorage.setItem(STORAGE_KEY, given);
    history.replaceState(null, '', location.pathname + location.search);
  }
  return localStorage.getItem(STORAGE_KEY);
}
