export function isOwnPage(target: string, engineUrl: string): boolean {
  // By scheme and host, since a `blob:` URL has the origin of the page that made it.
  const url = URL.canParse(target) ? new URL(target) : null;
  return url?.protocol === 'http:' && url.host === new URL(engineUrl).host;
}

/** The address of one screen, with the engine's token. */
export function pageUrl(engineUrl: string, path: string): string {
  return new URL(path + new URL(engineUrl).hash, engineUrl).href;
}
