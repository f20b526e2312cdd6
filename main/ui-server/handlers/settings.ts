import { UserError } from '../../basics/errors.ts';
import { testConnection } from '../../first-run/test-connection.ts';
import { checkExportFolder } from '../../intake/folders.ts';
import { parseSettings } from '../../settings/settings-file.ts';
import { currentLims } from '../../store/connection.ts';
import { listInstruments } from '../../store/instruments.ts';
import { getPreference, PREFERENCES } from '../../store/preferences.ts';
import { announcing, procedures } from './procedures.ts';

export const settingsHandlers = {
  get: procedures.settings.get.handler(async ({ context: { lab } }) => ({
    instruments: listInstruments(lab.store),
    lims: getPreference(lab.store, PREFERENCES.connection),
    // Credentials that cannot be loaded must be entered again, which is what the screen then offers.
    hasCredentials: (await lab.secrets.load().catch(() => null)) !== null,
    observedReadBack: getPreference(lab.store, PREFERENCES.observedReadBack(currentLims(lab.store))),
  })),

  previewFolder: procedures.settings.previewFolder.handler(({ context: { lab }, input }) => {
    checkExportFolder(input.folder, lab.dataDir);
    return lab.previews.show(input);
  }),

  pickFolder: procedures.settings.pickFolder.handler(({ context: { host } }) => {
    if (!host.pickFolder)
      throw new UserError("Only the desktop app has a folder picker. Type the folder's path.");
    return host.pickFolder();
  }),

  saveInstrument: procedures.settings.saveInstrument
    .use(announcing)
    .handler(({ context, input }) => context.lab.settings.saveInstrument(input)),

  removeInstrument: procedures.settings.removeInstrument
    .use(announcing)
    .handler(({ context, input }) => context.lab.settings.removeInstrument(input.analyst, input.id)),

  testConnection: procedures.settings.testConnection.handler(async ({ context: { lab, host }, input }) =>
    testConnection(
      input.lims,
      input.credentials ?? (await lab.secrets.load().catch(() => null)),
      host.network,
    ),
  ),

  saveConnection: procedures.settings.saveConnection
    .use(announcing)
    .handler(({ context, input }) =>
      context.lab.settings.saveConnection(input.analyst, input.lims, input.credentials),
    ),

  exportFile: procedures.settings.exportFile.handler(({ context }) => context.lab.settings.exportFile()),

  importFile: procedures.settings.importFile
    .use(announcing)
    .handler(({ context, input }) =>
      context.lab.settings.importFile(input.analyst, parseSettings(input.text)),
    ),

  compounds: procedures.settings.compounds.handler(({ context: { lab }, input }) =>
    lab.review.catalogues
      .of(currentLims(lab.store))
      .compounds.filter(
        ({ category, synonymFor }) => !synonymFor && input.categories.some((wanted) => wanted === category),
      ),
  ),
};
