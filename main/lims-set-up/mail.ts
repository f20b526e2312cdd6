import type { MailChange, MailView } from '../../shared/contract/lims-set-up.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import {
  checkSmtpSettings,
  loadSmtpSettings,
  type SmtpSettings,
  saveSmtpSettings,
} from '../local-lims/mail/smtp-settings.ts';

export function readMail({ limsSetUp, dataDir }: Lab) {
  limsSetUp.requireInUse();
  const { settings, problem } = savedMail(dataDir);
  return { smtp: mailView(settings), problem };
}

/** Null switches mail off. */
export async function saveMail(
  { limsSetUp, dataDir, demo }: Lab,
  analyst: string,
  smtp: MailChange | null,
): Promise<void> {
  limsSetUp.requireInUse();
  if (demo) throw new UserError('A demo lab never sends email.');
  const { settings: before } = savedMail(dataDir);
  const after = smtp && changedMail(smtp, before);
  saveSmtpSettings(dataDir, after);
  const summary = after ? 'Changed the mail settings' : 'Switched mail off';
  await limsSetUp.record({ actor: analyst, summary, before: mailView(before), after: mailView(after) });
  if (smtp?.password || smtp?.ca) {
    const entered = smtp.password ? 'a password' : 'a certificate authority';
    await limsSetUp.record({ actor: analyst, summary: `Entered ${entered} for the mail server` });
  }
}

/** Settings that cannot be read count as none, so that they can be entered again. */
function savedMail(dataDir: string): { settings: SmtpSettings | null; problem: string | null } {
  try {
    return { settings: loadSmtpSettings(dataDir), problem: null };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { settings: null, problem: error.message };
  }
}

function mailView(settings: SmtpSettings | null): MailView | null {
  if (!settings) return null;
  const { host, port, security, from, user = '', ca } = settings;
  return { host, port, security, from, user, ownCa: ca !== undefined };
}

/** A saved password never follows to another server, nor to one that another authority vouches for. */
function changedMail(
  { password, ca, user, ...server }: MailChange,
  saved: SmtpSettings | null,
): SmtpSettings {
  const authority = ca === undefined ? saved?.ca : (ca ?? undefined);
  const isSameLogin =
    saved?.host === server.host &&
    saved.port === server.port &&
    saved.security === server.security &&
    saved.user === user &&
    saved.ca === authority;
  if (user && !password && !isSameLogin)
    throw new UserError(`Enter the password of ${user} for this server.`);
  return checkSmtpSettings({
    ...server,
    user: user || undefined,
    password: password || (isSameLogin ? saved.password : undefined),
    ca: authority,
  });
}
