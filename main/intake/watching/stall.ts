export function notAnswering(folder: string): string {
  return `The folder ${folder} is not answering. Check that its drive or share is connected.`;
}

/** A file call cannot be cancelled, and more of them would hang too, so a stall is only reported. */
export async function noticingStall<Value>(
  stallMs: number,
  onStall: () => void,
  work: (onProgress: () => void) => Promise<Value>,
): Promise<Value> {
  const timer = setTimeout(onStall, stallMs).unref();
  try {
    return await work(() => timer.refresh());
  } finally {
    clearTimeout(timer);
  }
}
