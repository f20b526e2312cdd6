import type { Credentials, Instrument, LeaveOut } from '../../shared/contract/settings.ts';
import type { InstrumentSettings, LimsSettings, SettingsFile } from '../../shared/settings.ts';
import { UserError } from '../basics/errors.ts';
import type { SecretStore } from '../host.ts';
import { checkFolders, checkNoOverlap } from '../intake/folders.ts';
import type { Intake } from '../intake/intake.ts';
import type { Previews } from '../intake/preview.ts';
import { exportedLimits, importLimits } from '../limits/save-limits.ts';
import type { Review } from '../results/evaluate.ts';
import { recordAudit } from '../store/audit.ts';
import { getInstrument, listInstruments } from '../store/instruments.ts';
import { getPreference, PREFERENCES } from '../store/preferences.ts';
import { hostedClient, type LimsConnection } from '../sync/connection.ts';
import {
  importInstruments,
  leaveFilesOut,
  removeInstrument,
  saveConnection,
  saveInstrument,
} from './save-settings.ts';

export interface SettingsServiceOptions {
  review: Review;
  dataDir: string;
  demo: boolean;
  secrets: SecretStore;
  intake: Intake;
  previews: Previews;
  connection: LimsConnection;
}

export interface InstrumentChange {
  analyst: string;
  replaces?: { id: number; version: number };
  settings: InstrumentSettings;
  leaveOut: LeaveOut;
  previewId?: string;
}

/** Changes the settings, and brings the watches and the connection into line with them. */
export class SettingsService {
  readonly #options: SettingsServiceOptions;

  constructor(options: SettingsServiceOptions) {
    this.#options = options;
  }

  async saveInstrument({
    analyst,
    replaces,
    settings,
    leaveOut,
    previewId,
  }: InstrumentChange): Promise<Instrument> {
    const { review, dataDir, intake, previews } = this.#options;
    const { store } = review;
    checkFolders(settings, dataDir);
    const leftOut = previews.filesLeftOut(previewId, settings.folder, leaveOut);

    const before = replaces && getInstrument(store, replaces.id);
    if (before?.version !== replaces?.version) {
      throw new UserError("This instrument's settings have just been changed elsewhere. Open them again.");
    }
    const saved = store.transaction(() => {
      const instrument = saveInstrument(review, analyst, before?.id ?? null, settings);
      checkNoOverlap(instrument, listInstruments(store));
      leaveFilesOut(store, analyst, instrument, leftOut);
      return instrument;
    });
    await intake.follow();
    await intake.reread();
    return saved;
  }

  async removeInstrument(analyst: string, id: number): Promise<void> {
    const { review, intake } = this.#options;
    review.store.transaction(() => removeInstrument(review.store, analyst, id));
    await intake.follow();
  }

  async saveConnection(analyst: string, lims: LimsSettings | null, credentials?: Credentials): Promise<void> {
    const { review, secrets, connection } = this.#options;
    this.#checkConnection(lims);
    // Making a client checks the address and that there is a key, before anything is changed.
    if (lims) await hostedClient(lims, credentials ?? (await secrets.load())).close();
    if (lims && credentials) {
      await secrets.save(credentials);
      recordAudit(review.store, {
        actor: analyst,
        subject: 'connection',
        summary: 'Entered an API key and secret',
      });
    }
    review.store.transaction(() => saveConnection(review, analyst, lims));
    await connection.connect();
  }

  /** Adds the file's instruments, or replaces those that it stands for. Other instruments stay. */
  storeFile(actor: string, { lims = null, instruments, limits }: SettingsFile): void {
    const { review, dataDir } = this.#options;
    this.#checkConnection(lims);
    for (const instrument of instruments) checkFolders(instrument, dataDir);
    review.store.transaction(() => {
      saveConnection(review, actor, lims);
      if (limits) importLimits(review, actor, limits);
      importInstruments(review, actor, instruments);
    });
  }

  /** Imports into a running engine. */
  async importFile(actor: string, file: SettingsFile): Promise<void> {
    this.storeFile(actor, file);
    await this.apply();
  }

  /** Starts what the stored settings call for. */
  async apply(): Promise<void> {
    const { intake, connection } = this.#options;
    // First, so that a queued value which now reads otherwise is held before the outbox can send it.
    await intake.reread();
    await connection.connect();
    await intake.follow();
  }

  exportFile(): string {
    const { store } = this.#options.review;
    const lims = getPreference(store, PREFERENCES.connection) ?? undefined;
    const instruments = listInstruments(store).map(({ settings }) => ({
      ...settings,
      folder: settings.folder || undefined,
    }));
    return `${JSON.stringify({ lims, instruments, limits: exportedLimits(store) }, null, 2)}\n`;
  }

  #checkConnection(lims: LimsSettings | null): void {
    if (lims && this.#options.demo) {
      throw new UserError(
        "The demo lab's made-up results must not reach a real LIMS. Leave the demo to connect to one.",
      );
    }
  }
}
