import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../basics/errors.ts';
import { Turns } from '../../basics/turns.ts';
import type { Log } from '../../data-folder/log.ts';
import { writePrivateFile } from '../../data-folder/private-file.ts';
import type { Mail } from './messages.ts';
import { sendBySmtp } from './smtp.ts';
import { addressSchema, checkSmtpSettings, type SmtpSettings } from './smtp-settings.ts';

const SEND_TIMEOUT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 3_000;

/** The sender of a file from a lab that has no address. */
const NO_SENDER = 'no-reply@localhost';

interface MailerOptions {
  dataDir: string;
  /** Asked for each message, so that a change needs no restart. */
  smtp(): SmtpSettings | null;
  log: Log;
  sendTimeoutMs?: number;
  closeTimeoutMs?: number;
}

export interface Mailer {
  /** Returns at once, and never throws. */
  send(message: Mail): void;
  /** Resolves once every message is sent or kept as a file. */
  close(): Promise<void>;
}

export function createMailer(options: MailerOptions): Mailer {
  const { dataDir, smtp, log, sendTimeoutMs = SEND_TIMEOUT_MS, closeTimeoutMs = CLOSE_TIMEOUT_MS } = options;
  // One at a time, since mail servers limit the connections from one sender.
  const turns = new Turns();
  let sending: AbortController | undefined;
  let stopped: Error | undefined;

  async function transmit(message: Mail, to: string, settings: SmtpSettings): Promise<void> {
    const content = await compose(message, to, settings.from);
    if (stopped) throw stopped;
    const attempt = new AbortController();
    sending = attempt;
    const late = new Error(`The mail server did not take the message within ${sendTimeoutMs / 1000} s.`);
    const timer = setTimeout(() => attempt.abort(late), sendTimeoutMs);
    await sendBySmtp(settings, { to, content }, attempt.signal).finally(() => clearTimeout(timer));
  }

  async function deliver(message: Mail): Promise<void> {
    const about = { subject: message.subject, client: message.to.name };
    const to = usableAddress(message.to.email);
    if (!to) return log.warn(about, 'No email was sent: the client has no usable address');

    const keep = async () => keepAsFile(dataDir, await compose(message, to));
    try {
      const settings = smtp();
      if (settings) {
        await transmit(message, to, checkSmtpSettings(settings));
        return log.info(about, 'Sent an email');
      }
    } catch (error) {
      const failure = { ...about, reason: messageOf(error), file: await keep() };
      return log.warn(failure, 'An email could not be sent, and is kept as a file');
    }
    log.info({ ...about, file: await keep() }, 'SMTP is not set up, so an email is kept as a file');
  }

  return {
    send(message) {
      turns
        .take(() => deliver(message))
        .catch((error: unknown) => {
          log.error(
            { subject: message.subject, reason: messageOf(error) },
            'An email was neither sent nor kept',
          );
        });
    },
    async close() {
      const timer = setTimeout(() => {
        stopped = new Error('The LIMS stopped before the mail server took the message.');
        sending?.abort(stopped);
      }, closeTimeoutMs);
      await turns.allEnded();
      clearTimeout(timer);
    },
  };
}

function usableAddress(email: string | null): string | undefined {
  return addressSchema.safeParse(email?.trim()).data;
}

async function compose(
  { from, to, subject, text }: Mail,
  recipient: string,
  sender?: string,
): Promise<Buffer> {
  const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
  const labAddress = usableAddress(from.email);
  const composer = new MailComposer({
    from: { name: from.name, address: sender ?? labAddress ?? NO_SENDER },
    replyTo: sender && labAddress && { name: from.name, address: labAddress },
    to: { name: to.name, address: recipient },
    subject,
    text: text.replace(/\r\n?|\n/g, '\r\n'),
  });
  return composer.compile().build();
}

/** Named by the time, so that the folder sorts by age and no name decides a path. */
function keepAsFile(dataDir: string, content: Buffer): string {
  const folder = join(dataDir, 'mail');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const time = new Date().toISOString().replace(/[-:.]/g, '');
  const path = join(folder, `${time}-${randomUUID().slice(0, 8)}.eml`);
  writePrivateFile(path, content);
  return path;
}
