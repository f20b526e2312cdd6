import { BaseWindow, dialog, type MessageBoxOptions } from 'electron';
import { absenceDialog, CHOICES, type Choice } from '../decisions/absence-dialog.ts';
import type { Absent } from '../decisions/keeper.ts';

const TITLE = 'Assay Bridge';

/** Says why there is no engine to show, until a person chooses or the signal takes the box away. */
export async function askAboutAbsence(absence: Absent, signal: AbortSignal): Promise<Choice> {
  const { choices, ...text } = absenceDialog(absence);
  const options: MessageBoxOptions = {
    ...text,
    type: 'error',
    title: TITLE,
    buttons: choices.map((choice) => CHOICES[choice]),
    cancelId: choices.indexOf('close'),
    noLink: true,
    signal,
  };
  // On macOS a box without a window blocks the whole app, which could then not try again.
  const parent =
    process.platform === 'darwin' ? new BaseWindow({ title: TITLE, width: 520, height: 520 }) : null;
  try {
    const { response } = await (parent
      ? dialog.showMessageBox(parent, options)
      : dialog.showMessageBox(options));
    return choices[response] ?? 'close';
  } finally {
    parent?.destroy();
  }
}
