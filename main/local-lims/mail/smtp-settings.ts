import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { describeIssues } from '../../basics/describe-issues.ts';
import { codeOf, messageOf, UserError } from '../../basics/errors.ts';
import { createDataFolder } from '../../data-folder/folder.ts';
import { writePrivateFile } from '../../data-folder/private-file.ts';
import { isLoopback } from '../../lims/network/addresses.ts';

/** One bare address, as a browser's form accepts it. */
export const addressSchema = z.email({
  pattern: z.regexes.html5Email,
  error: 'Must be one email address, such as lab@example.com',
});

const smtpSettingsSchema = z
  .strictObject({
    host: z.string().regex(/^[\w.:-]+$/, 'Must be a host name or address, such as smtp.example.com'),
    port: z.int().min(1).max(65_535),
    /** `tls` is encrypted from the first byte; `starttls` sends nothing until it is encrypted. */
    security: z.enum(['starttls', 'tls', 'none']).default('starttls'),
    from: addressSchema,
    user: z.string().min(1).optional(),
    password: z.string().min(1).optional(),
    /** The lab's own certificate authority, as PEM text. */
    ca: z.string().includes('-----BEGIN CERTIFICATE-----', 'Must be a PEM certificate').optional(),
  })
  .refine(({ user, password }) => (user === undefined) === (password === undefined), {
    path: ['password'],
    error: 'A user and a password go together. Give both or neither',
  })
  .refine(({ host, security, user }) => security !== 'none' || !user || isLoopback({ hostname: host }), {
    path: ['security'],
    error: 'A password is not sent to another computer unencrypted. Use starttls or tls',
  });
export type SmtpSettings = z.infer<typeof smtpSettingsSchema>;

export function checkSmtpSettings(input: unknown): SmtpSettings {
  const parsed = smtpSettingsSchema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new UserError(`The SMTP settings cannot be used. ${describeIssues(parsed.error.issues)}`);
}

function settingsPath(dataDir: string): string {
  return join(dataDir, 'smtp.json');
}

/** Null where SMTP is not set up. */
export function loadSmtpSettings(dataDir: string): SmtpSettings | null {
  const path = settingsPath(dataDir);
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    // A syntax error quotes the text around it, which may be the password.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : messageOf(error);
    throw new UserError(`${path} cannot be read: ${cause}. Set up SMTP again.`);
  }
  return checkSmtpSettings(json);
}

/** Null switches SMTP off. */
export function saveSmtpSettings(dataDir: string, settings: SmtpSettings | null): void {
  if (settings === null) {
    rmSync(settingsPath(dataDir), { force: true });
    return;
  }
  const checked = checkSmtpSettings(settings);
  createDataFolder(dataDir);
  writePrivateFile(settingsPath(dataDir), `${JSON.stringify(checked, null, 2)}\n`);
}
