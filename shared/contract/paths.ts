/** The lab and the demo lab answer the same contract at two paths. The demo opens at its first call. */
export const RPC_PATHS = { lab: '/rpc', demo: '/demo/rpc' } as const;

/** The page gets the token once, as `#token=…`, and sends it as `Authorization: Bearer …`. */
export const TOKEN_PARAMETER = 'token';

/** The listener replaces this in the built page with a fresh CSP nonce. */
export const NONCE_PLACEHOLDER = '__CSP_NONCE__';
