import { UserError } from '../../basics/errors.ts';
import { backupsFolder, listBackups, timeForName } from '../../data-folder/backup-files.ts';
import { DATABASE_NAMES, databasePath } from '../../data-folder/folder.ts';
import { sizeOf } from '../../data-folder/health.ts';
import { recordAudit } from '../../store/audit.ts';
import { announcing, procedures } from './procedures.ts';

export const upkeepHandlers = {
  get: procedures.upkeep.get.handler(({ context: { lab } }) => ({
    folder: backupsFolder(lab.dataDir),
    backups: DATABASE_NAMES.flatMap((database) =>
      listBackups(databasePath(lab.dataDir, database)).map(({ path, ...backup }) => ({
        ...backup,
        database,
        bytes: sizeOf(path),
      })),
    ).sort((first, second) => second.at.localeCompare(first.at)),
    problem: lab.backups.problem(),
  })),

  backUp: procedures.upkeep.backUp.use(announcing).handler(async ({ context: { lab }, input, signal }) => {
    const { made, problems } = await lab.backups.makeNow(signal);
    if (made.length > 0) {
      const after = { backups: made.map(({ name }) => name) };
      recordAudit(lab.store, { actor: input.analyst, subject: 'data', summary: 'Made a backup', after });
    }
    if (problems.length > 0) throw new UserError(problems.join('\n'));
  }),

  supportBundle: procedures.upkeep.supportBundle.handler(async ({ context: { lab } }) => {
    const { packSupportBundle } = await import('../../upkeep/support/bundle.ts');
    // The desktop app keeps these encrypted, where the bundle cannot look them up to remove them.
    const credentials = await lab.secrets.load().catch(() => null);
    const secrets = credentials ? [credentials.apiKey, credentials.apiSecret] : [];
    const name = `assay-bridge-support-${timeForName(new Date().toISOString())}.zip`;
    const bundle = packSupportBundle(lab.dataDir, process.env, { quick: true, secrets });
    return new File([new Uint8Array(bundle)], name, { type: 'application/zip' });
  }),
};
