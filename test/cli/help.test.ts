import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../main/cli/program.ts';
import { version } from '../../package.json';
import { ROOT } from '../scripts/checkout.ts';
import { runCli } from '../support/cli.ts';

const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)];
const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

test('every command, argument and option is described', () => {
  const undescribed = withDescendants(createProgram()).flatMap((command) => {
    const parts = [...command.options, ...command.registeredArguments];
    const names = parts.filter(({ description }) => !description).map((part) => part.name());
    return command.description() ? names.map((name) => `${command.name()} ${name}`) : command.name();
  });
  expect(undescribed).toEqual([]);
});

test('the table of commands in the docs has each command, with each of its options', () => {
  const rows = read('docs/commands.md').split('\n');
  const missing = createProgram().commands.flatMap((command) => {
    const usage = rows.filter((row) => row.startsWith(`| \`${command.name()} `)).join();
    const names = [command.name(), ...command.options.map(({ long }) => long)];
    return names.filter((name) => !usage.includes(name)).map((name) => `${command.name()} ${name}`);
  });
  expect(missing).toEqual([]);
});

test('--version is the version, and --help names every variable that the product reads', async () => {
  const [versionRun, help] = await Promise.all([runCli(['--version']), runCli(['--help'])]);
  expect(versionRun).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });

  const sources = readdirSync(join(ROOT, 'main'), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const others = sources.filter((name) => !name.endsWith('program.ts'));
  const variables = new Set(
    others.flatMap((name) => read('main', name).match(/ASSAY_BRIDGE_[A-Z_]+/g) ?? []),
  );
  expect(variables).toContain('ASSAY_BRIDGE_API_KEY');
  expect([...variables].filter((name) => !help.stdout.includes(name))).toEqual([]);
  expect(help.code).toBe(0);
});
