import { type Command, InvalidArgumentError } from 'commander';
import { CATEGORY_NAMES } from '../../../shared/lims/categories.ts';
import type { LimsAdmin } from '../../local-lims/admin/index.ts';
import type { PackageDetails } from '../../local-lims/admin/packages.ts';
import { TEST_TYPES } from '../../local-lims/reference/test-types.ts';
import { columns } from '../columns.ts';
import { type CommonOptions, idOf, type Output, requireChange, verb, withLims } from './verb.ts';

interface PackageOptions extends CommonOptions {
  name?: string;
  tests?: string[];
  /** In cents. */
  price?: number;
  description?: string;
  minimumQuantity?: number;
  restore?: true;
}

const HELP_WIDTH = 80;
const TESTS_HELP = 'categories or abbreviations, such as cannabinoids,HVY';

const PACKAGE_ARGUMENT = ['<package>', "the package's ID or name"] as const;

export function registerPackages(lims: Command): void {
  const noun = lims.command('package').description('the test packages that can be ordered, and their prices');

  verb(noun, 'list', 'list the test packages')
    .option('--all', 'with the retired ones')
    .action((options: CommonOptions & { all?: true }) =>
      withLims(options, (admin) =>
        describe(admin.listPackages().filter(({ active }) => active || options.all)),
      ),
    );

  const add = verb(noun, 'add', 'add a test package')
    .requiredOption('--name <name>', "the package's name (required)")
    .requiredOption('--tests <list>', `${TESTS_HELP} (required)`, parseTests);
  addPackageOptions(add).action((options: PackageOptions & { name: string; tests: string[] }) => {
    const details = { ...detailsOf(options), name: options.name, tests: options.tests };
    return withLims(options, (admin) => describe(admin.addPackage(details)));
  });

  const set = verb(noun, 'set', 'change a package; ordered samples keep their price')
    .argument(...PACKAGE_ARGUMENT)
    .option('--name <name>', 'its new name')
    .option('--tests <list>', `${TESTS_HELP}; only until it is first ordered`, parseTests);
  addPackageOptions(set)
    .option('--restore', 'offer a retired package again')
    .hook('preAction', requireChange)
    .action((reference: string, options: PackageOptions) => {
      const changes = { ...detailsOf(options), active: options.restore };
      return withLims(options, (admin) => describe(admin.setPackage(packageId(admin, reference), changes)));
    });

  verb(noun, 'retire', 'stop offering a package; ordered samples keep it')
    .argument(...PACKAGE_ARGUMENT)
    .action((reference: string, options: CommonOptions) =>
      withLims(options, (admin) => describe(admin.retirePackage(packageId(admin, reference)))),
    );
}

function addPackageOptions(command: Command): Command {
  const abbreviations = TEST_TYPES.map(({ abbreviation }) => abbreviation);
  const tests = `Categories: ${CATEGORY_NAMES.join(', ')}\n\nAbbreviations: ${abbreviations.join(', ')}`;
  return command
    .option('--price <dollars>', 'such as 149.50; 0 or none means "call for price"', parseCents)
    .option('--description <text>', 'what the package is for')
    .option('--minimum-quantity <n>', 'the least amount of sample that it needs', parseQuantity)
    .addHelpText('after', `\n${command.createHelp().boxWrap(tests, HELP_WIDTH)}`);
}

function detailsOf({ name, tests, price, description, minimumQuantity }: PackageOptions) {
  return { name, tests, description, price_cents: price, minimum_quantity: minimumQuantity };
}

/** A retired package may share its name with the one that took its place. */
function packageId(admin: LimsAdmin, reference: string): number {
  const activeFirst = admin
    .listPackages()
    .sort((first, second) => Number(second.active) - Number(first.active));
  return idOf(reference, 'package', activeFirst);
}

/** The option may be repeated. */
function parseTests(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').filter((test) => test.trim())];
}

/** Read as digits, since 19.99 * 100 is not 1999 in floating point. */
function parseCents(text: string): number {
  const [, dollars, cents = ''] =
    /^\$?(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d{1,2}))?$/.exec(text.trim()) ?? [];
  if (dollars) return Number(dollars.replaceAll(',', '') + cents.padEnd(2, '0'));
  throw new InvalidArgumentError('Give dollars with a point and at most two decimals, such as 149.50.');
}

function parseQuantity(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 2.5.');
}

function describe(value: PackageDetails | PackageDetails[]): Output {
  const rows = [value]
    .flat()
    .map(({ id, name, price_cents, test_types, active }) => [
      id,
      active ? name : `${name} (retired)`,
      price_cents === 0 ? 'call for price' : `$${(price_cents / 100).toFixed(2)}`,
      test_types.map(({ abbreviation }) => abbreviation).join(', '),
    ]);
  return { value, text: columns([['ID', 'Name', 'Price', 'Tests'], ...rows]) };
}
