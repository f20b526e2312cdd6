import { resolve } from 'node:path';
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { dataDirOption, portOption } from '../../cli/options.ts';
import type { EngineOptions } from '../../engine.ts';

export const HIDDEN = '--hidden';

export interface DesktopOptions extends EngineOptions {
  hidden?: boolean;
}

/**
 * Null once `--help` or `--version` has been answered. Unknown options are let through, since Chromium's
 * switches share the command line.
 */
export function readOptions(args: string[], print: (text: string) => void): DesktopOptions | null {
  const command = new Command('assay-bridge-desktop')
    .description('Carries instrument exports to a LIMS as draft results.')
    .version(version)
    .addOption(dataDirOption())
    .addOption(portOption("the UI's port"))
    .option('--demo', 'run a demo lab, in a data folder of its own')
    .option('--settings <file>', 'import this settings file first', (text) => resolve(text))
    .option(HIDDEN, 'start in the tray, with no window')
    .allowUnknownOption()
    .allowExcessArguments()
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr() {} });
  try {
    command.parse(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return null;
    throw error;
  }
  const { settings, ...options } = command.opts<DesktopOptions & { settings?: string }>();
  return { ...options, settingsFile: settings };
}
