import type { ConnectionStatus } from '../../shared/contract/overview.ts';
import type { Credentials } from '../../shared/contract/settings.ts';
import type { LimsSettings } from '../../shared/settings.ts';
import { messageOf, UserError } from '../basics/errors.ts';
import { isFullPath } from '../basics/full-path.ts';
import { Turns } from '../basics/turns.ts';
import type { Log } from '../data-folder/log.ts';
import type { SecretStore } from '../host.ts';
import { LimsClient } from '../lims/client.ts';
import { LimsError } from '../lims/errors.ts';
import { readCaFile } from '../lims/network/trust.ts';
import type { SystemNetwork } from '../lims/options.ts';
import type { Review } from '../results/evaluate.ts';
import { currentLims, limsKeyOf } from '../store/connection.ts';
import { getPreference, PREFERENCES } from '../store/preferences.ts';
import type { Link } from './link.ts';
import { type Mirror, startMirror } from './mirror/mirror.ts';
import { type Outbox, startOutbox } from './outbox/outbox.ts';
import type { CycleContext } from './outbox/sample-cycle.ts';
import type { SyncTiming } from './timing.ts';

export interface EmbeddedLims {
  url: string;
  labKey: Credentials;
  close(): Promise<void>;
}

export interface ConnectionOptions {
  review: Review;
  secrets: SecretStore;
  network?: SystemNetwork;
  startEmbedded(): Promise<EmbeddedLims>;
  timing: SyncTiming;
  log: Log;
  onChange(): void;
}

const NO_CREDENTIALS =
  'There is no API key for this LIMS. Enter it under Settings, or set ASSAY_BRIDGE_API_KEY and ASSAY_BRIDGE_API_SECRET.';

/** Runs the mirror and the outbox against the LIMS that the settings name, and knows how that is going. */
export class LimsConnection {
  readonly #options: ConnectionOptions;
  #embedded: EmbeddedLims | null = null;
  #running: { link: Link; mirror: Mirror; outbox: Outbox } | null = null;
  #status: Omit<ConnectionStatus, 'mirroredAt'> = {
    kind: 'embedded',
    url: '',
    state: 'connecting',
    message: null,
  };
  readonly #changes = new Turns();

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  get status(): ConnectionStatus {
    const { store } = this.#options.review;
    const mirroredAt = getPreference(store, PREFERENCES.mirror(currentLims(store)))?.mirroredAt ?? null;
    // A key may be allowed to read, which is all that the mirror tries, and not to write.
    const refusal = this.#status.state === 'online' && this.#running?.outbox.refusal();
    return { ...this.#status, ...(refusal && { state: 'refused', message: refusal }), mirroredAt };
  }

  /** For what a person asks of the LIMS directly. */
  get link(): Link {
    return this.#requireRunning().link;
  }

  /** For a person's act that reads and writes a sample's results. */
  inTurnWithOutbox<Value>(work: (context: CycleContext) => Promise<Value>): Promise<Value> {
    return this.#requireRunning().outbox.inTurn(work);
  }

  /** Starts, or starts again after the settings changed. It does not wait for the LIMS to answer. */
  connect(): Promise<void> {
    return this.#changes.take(async () => {
      await this.#disconnect();
      const link = await this.#openLink();
      if (link) this.#start(link);
      this.#options.onChange();
    });
  }

  stop(): Promise<void> {
    return this.#changes.take(async () => {
      await this.#disconnect();
      await this.#stopEmbedded();
    });
  }

  deliver(): void {
    this.#running?.outbox.wake();
  }

  syncNow(): void {
    this.#running?.mirror.refresh({ thorough: true });
    this.#running?.outbox.retryNow();
    this.#running?.outbox.askForMoisture();
  }

  async caughtUpTo(time: number): Promise<void> {
    await this.#running?.mirror.caughtUpTo(time);
  }

  #requireRunning() {
    if (!this.#running)
      throw new UserError(this.#status.message ?? 'Not connected to the LIMS yet. Try again in a moment.');
    return this.#running;
  }

  async #openLink(): Promise<Link | null> {
    const { review, secrets, network, startEmbedded } = this.#options;
    const settings = getPreference(review.store, PREFERENCES.connection);
    const lims = limsKeyOf(settings);

    if (!settings) {
      this.#status = { kind: 'embedded', url: '', state: 'connecting', message: null };
      this.#embedded ??= await startEmbedded();
      const { url, labKey } = this.#embedded;
      this.#status.url = url;
      return { kind: 'embedded', lims, client: new LimsClient({ url, ...labKey }), readBack: 'report' };
    }

    await this.#stopEmbedded();
    this.#status = { kind: 'hosted', url: settings.url, state: 'connecting', message: null };
    try {
      return {
        kind: 'hosted',
        lims,
        client: hostedClient(settings, await secrets.load(), network),
        readBack: settings.readBack ?? null,
      };
    } catch (error) {
      this.#report('refused', messageOf(error));
      return null;
    }
  }

  #start(link: Link): void {
    const { review, timing, log, onChange } = this.#options;
    let keyIsRefused = false;
    const outbox = startOutbox({
      ...review,
      link,
      timing,
      log,
      onChange,
      isLockedOut: () => keyIsRefused,
      isOnline: () => this.#status.state === 'online',
      onFailure: () => {
        if (this.#status.state === 'online') mirror.refresh();
      },
    });
    const onRefreshed = (error: unknown) => {
      if (this.#running?.link !== link) return;
      keyIsRefused = error instanceof LimsError && error.kind === 'credentials';
      const cameBack = error === null && this.#status.state !== 'online';
      if (error === null) this.#report('online', null);
      else
        this.#report(
          error instanceof LimsError && error.kind !== 'try-later' ? 'refused' : 'offline',
          messageOf(error),
        );
      if (cameBack) outbox.retryNow();
      else outbox.wake();
      onChange();
    };
    const mirror = startMirror({ review, link, timing, log, onRefreshed });
    this.#running = { link, mirror, outbox };
  }

  #report(state: ConnectionStatus['state'], message: string | null): void {
    if (state !== this.#status.state) this.#options.log.info({ state }, message ?? 'Connected to the LIMS');
    this.#status = { ...this.#status, state, message };
  }

  async #disconnect(): Promise<void> {
    const running = this.#running;
    this.#running = null;
    // Closing the client ends the calls that the loops are waiting on.
    if (running)
      await Promise.all([running.mirror.stop(), running.outbox.stop(), running.link.client.close()]);
  }

  async #stopEmbedded(): Promise<void> {
    await this.#embedded?.close();
    this.#embedded = null;
  }
}

export function hostedClient(
  { url, headerPrefix, allowHttp, proxy, caFile }: LimsSettings,
  credentials: Credentials | null,
  system?: SystemNetwork,
): LimsClient {
  if (!credentials) throw new UserError(NO_CREDENTIALS);
  if (caFile && !isFullPath(caFile)) throw new UserError(`Give the full path of the CA file ${caFile}.`);
  const ca = caFile ? readCaFile(caFile) : undefined;
  return new LimsClient({ url, headerPrefix, allowHttp, proxy, system, ca, ...credentials });
}
