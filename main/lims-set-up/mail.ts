import type { MailChange, MailView } from '../../shared/contract/lims-set-up.ts';
import { UserError } from '../basics/errors.ts';
import { checkSmtpSettings, loadSmtpSettings, type SmtpSettings } from '../local-lims/mail/smtp-settings.ts';

/** Settings that cannot be read count as none, so that they can be entered again. */
export function savedMail(dataDir: string): { settings: SmtpSettings | null; problem: string | null } {
  try {
    return { settings: loadSmtpSettings(dataDir), problem: null };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { settings: null, problem: error.message };
  }
}

export function mailView(settings: SmtpSettings | null): MailView | null {
  if (!settings) return null;
  const { host, port, security, from, user = '', ca } = settings;
  return { host, port, security, from, user, ownCa: ca !== undefined };
}

/** A saved password never follows to another server, nor to one that another authority vouches for. */
export function changedMail(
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
