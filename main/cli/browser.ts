/** Does nothing where there is no display. The address has been printed already. */
export async function openInBrowser(url: string): Promise<void> {
  if (!hasDisplay()) return;
  const advise = () => console.error('No browser could be opened. Open the address above yourself.');
  const { default: open } = await import('open');
  await open(url).then((browser) => browser.on('error', advise), advise);
}

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
