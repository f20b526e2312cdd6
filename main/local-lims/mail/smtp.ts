import { connect } from 'node:net';
import { codeOf, messageOf } from '../../basics/errors.ts';
import type { SmtpSettings } from './smtp-settings.ts';

interface Parcel {
  to: string;
  /** The whole message, with its headers. */
  content: Buffer;
}

/** Hands one message to the mail server. It ends with the signal, and no error of its holds the password. */
export async function sendBySmtp(settings: SmtpSettings, parcel: Parcel, signal: AbortSignal): Promise<void> {
  const { default: SMTPConnection } = await import('nodemailer/lib/smtp-connection');
  signal.throwIfAborted();
  const { host, port, security, from, user, password, ca } = settings;
  // A socket of our own can be cut, where the library would wait for a silent server to say goodbye.
  const socket = connect({ host, port });
  const connection = new SMTPConnection({
    host,
    port,
    connection: socket,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: { ca },
  });

  const broken = new Promise<never>((_resolve, reject) => {
    socket.on('error', reject);
    connection.on('error', reject);
    connection.on('end', () => reject(new Error('The mail server closed the connection.')));
    signal.addEventListener('abort', () => reject(signal.reason));
  });
  const step = (start: (done: (error?: Error | null) => void) => void) =>
    Promise.race([
      broken,
      new Promise<void>((resolve, reject) => start((error) => (error ? reject(error) : resolve()))),
    ]);

  try {
    await step((done) => socket.once('connect', done));
    await step((done) => connection.connect(done));
    if (user) await step((done) => connection.login({ user, pass: password }, done));
    await step((done) => connection.send({ from, to: parcel.to }, parcel.content, done));
    connection.quit();
  } catch (error) {
    throw new Error(withoutPassword(error, settings));
  } finally {
    connection.close();
    socket.destroy();
  }
}

/** A server's reply can quote what it was sent, as it is or in base 64. */
function withoutPassword(error: unknown, { user, password }: SmtpSettings): string {
  if (codeOf(error) === 'EAUTH') return 'The mail server did not accept the user name and password.';
  // A name with several addresses fails with one error for each, and no message of its own.
  const message = messageOf(error) || `The mail server cannot be reached (${codeOf(error)}).`;
  if (!password) return message;
  const encoded = [`\0${user}\0${password}`, password].map((text) => Buffer.from(text).toString('base64'));
  return [...encoded, password].reduce((text, secret) => text.replaceAll(secret, '***'), message);
}
