import { Group, Text } from '@mantine/core';
import { DownloadButton } from '../../components/download-button.tsx';
import { ImportButton } from '../../components/import-button.tsx';
import { Section } from '../../components/page.tsx';
import { SignedDialog } from '../../components/signed-dialog.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { showDone } from '../../engine/use-action.ts';

const FILE_NAME = 'assay-bridge-settings.json';

export function SettingsFile() {
  const { client } = useEngine();
  const settingsFile = async () =>
    new File([await client.settings.exportFile()], FILE_NAME, { type: 'application/json' });

  return (
    <Section
      title="Settings file"
      description="Copies the instruments, the action limits and the LIMS’s address to another PC. It holds no key or secret."
    >
      <Group gap="xs">
        <DownloadButton file={settingsFile}>Export settings</DownloadButton>
        <ImportButton
          variant="default"
          accept=".json,application/json"
          dialog={(file, close) => <ImportDialog file={file} onClose={close} />}
        >
          Import settings…
        </ImportButton>
      </Group>
    </Section>
  );
}

/** Notepad and PowerShell also save as UTF-16 and Windows-1252, in which `file.text()` would garble a µ. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const as = (encoding: string) => new TextDecoder(encoding).decode(bytes);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return as('utf-16le');
  return as('utf-8').includes('\uFFFD') ? as('windows-1252') : as('utf-8');
}

function ImportDialog({ file, onClose }: { file: File; onClose(): void }) {
  const { client } = useEngine();

  async function importFile(analyst: string) {
    await client.settings.importFile({ analyst, text: await textOf(file) });
    showDone(`${file.name} was imported.`);
  }
  return (
    <SignedDialog title={`Import ${file.name}`} submitLabel="Import" change={importFile} onClose={onClose}>
      <Text>
        Its instruments are added, or replace those with the same name, and the files already in their folders
        are read. The LIMS that it names becomes the connection; if it names none, the embedded LIMS does. If
        it has action limits, they replace this PC’s.
      </Text>
    </SignedDialog>
  );
}
