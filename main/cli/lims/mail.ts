import { createInterface } from 'node:readline';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../../basics/errors.ts';
import { isDemoFolder } from '../../data-folder/folder.ts';
import {
  checkSmtpSettings,
  loadSmtpSettings,
  type SmtpSettings,
  saveSmtpSettings,
} from '../../local-lims/mail/smtp-settings.ts';
import { columns } from '../columns.ts';
import { readPem } from '../tls.ts';
import { type CommonOptions, type Output, verb, withLims } from './verb.ts';

const PASSWORD_VARIABLE = 'ASSAY_BRIDGE_SMTP_PASSWORD';
const USUAL_PORTS: Record<SmtpSettings['security'], number> = { starttls: 587, tls: 465, none: 25 };

interface MailOptions extends CommonOptions {
  host: string;
  from: string;
  security: SmtpSettings['security'];
  port?: number;
  user?: string;
  passwordStdin?: true;
  caFile?: string;
}

export function registerMail(lims: Command): void {
  const mail = lims.command('mail').description('how the emails to clients are sent');

  verb(mail, 'show', 'print the SMTP settings, without the password').action((options: CommonOptions) =>
    withLims(options, () => describe(options.dataDir)),
  );

  verb(mail, 'set', 'send email through an SMTP server; replaces all earlier mail settings')
    .requiredOption('--host <host>', 'the SMTP server (required)')
    .requiredOption('--from <address>', "the sender's address (required)")
    .addOption(
      new Option('--security <kind>', 'how the connection is encrypted')
        .choices(Object.keys(USUAL_PORTS))
        .default('starttls'),
    )
    .option('--port <n>', 'its port (default: 587 for starttls, 465 for tls, 25 for none)', parsePort)
    .option('--user <name>', `the user to log in as; the password comes from ${PASSWORD_VARIABLE}`)
    .option('--password-stdin', 'read the password from standard input instead, without showing it')
    .option('--ca-file <file>', "a PEM file of the lab's own certificate authority")
    .action((options: MailOptions) =>
      withLims(options, async () => {
        saveSmtpSettings(options.dataDir, await settingsOf(options));
        return describe(options.dataDir);
      }),
    );

  verb(mail, 'off', 'forget the SMTP settings, and keep emails as files').action((options: CommonOptions) =>
    withLims(options, () => {
      saveSmtpSettings(options.dataDir, null);
      return describe(options.dataDir);
    }),
  );
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, such as 587.');
}

async function settingsOf(options: MailOptions): Promise<SmtpSettings> {
  const { dataDir, host, from, security, user, caFile } = options;
  if (isDemoFolder(dataDir)) {
    throw new UserError(
      `${dataDir} holds a demo lab, which never sends email. Give the lab's own folder with --data-dir.`,
    );
  }
  const port = options.port ?? USUAL_PORTS[security];
  const ca = caFile === undefined ? undefined : readPem(caFile, '--ca-file');
  return checkSmtpSettings({ host, port, security, from, user, password: await passwordOf(options), ca });
}

/** Never an argument, which the PC's other users and the shell's history would see. */
async function passwordOf({ user, passwordStdin }: MailOptions): Promise<string | undefined> {
  if (user === undefined && !passwordStdin) return undefined;
  const password = passwordStdin ? await readHiddenLine() : process.env[PASSWORD_VARIABLE];
  if (password) return password;
  throw new UserError(`There is no password. Set ${PASSWORD_VARIABLE}, or give it with --password-stdin.`);
}

async function readHiddenLine(): Promise<string | undefined> {
  // Without an output stream, a terminal's keys are not echoed.
  const lines = createInterface({ input: process.stdin, terminal: process.stdin.isTTY });
  if (process.stdin.isTTY) console.error('Type the password, then Enter.');
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value;
}

function describe(dataDir: string): Output {
  const settings = loadSmtpSettings(dataDir);
  if (!settings) {
    const text = `SMTP is off. Emails are kept as .eml files in the mail folder of ${dataDir}.`;
    return { value: { smtp: null }, text };
  }
  const { host, port, security, from, user = null, ca } = settings;
  const text = columns([
    ['Host', host],
    ['Port', port],
    ['Security', security],
    ['From', from],
    ['User', user],
    ['Own CA', ca ? 'yes' : 'no'],
  ]);
  return { value: { smtp: { host, port, security, from, user, ownCa: ca !== undefined } }, text };
}
