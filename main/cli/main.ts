#!/usr/bin/env node
import { CommanderError } from 'commander';
import { messageOf } from '../basics/errors.ts';
import { createProgram } from './program.ts';

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else {
    console.error(messageOf(error));
    process.exitCode = EXIT_FAILED;
  }
}
