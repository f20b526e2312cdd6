import { Group, Text } from '@mantine/core';
import type { Overview } from '../../../shared/contract/overview.ts';
import type { Today } from '../../../shared/contract/today.ts';
import { Age } from '../../components/age.tsx';
import { TextLink } from '../../components/link.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { FOLDER_LOOKS, Status } from '../../components/status.tsx';
import { useOverview } from '../../engine/use-overview.ts';
import { capitalised, counted } from '../../format.ts';
import { CONNECTION_LOOKS, limsName } from '../../shell/connection-panel.tsx';
import { EXPORT_LOOKS, filePath } from '../files/looks.ts';
import classes from './today.module.css';

export function Health({ lastFiles }: Pick<Today, 'lastFiles'>) {
  const { instruments, connection } = useOverview();
  const look = CONNECTION_LOOKS[connection.state];
  return (
    <Section title="Instruments and LIMS">
      <ul className={classes.panel}>
        {instruments.map((instrument) => (
          <Instrument
            key={instrument.id}
            {...instrument}
            lastFile={lastFiles.find(({ instrumentId }) => instrumentId === instrument.id)}
          />
        ))}
        {instruments.length === 0 && (
          <li>
            <TextLink href="/start/instrument">Add an instrument</TextLink>
          </li>
        )}
        <li>
          <Group justify="space-between" wrap="nowrap">
            <TextLink href="/settings/connection" c="inherit" fw={500}>
              {limsName(connection)}
            </TextLink>
            <Status look={look}>{capitalised(look.label)}</Status>
          </Group>
          {connection.message && <Text size="xs">{connection.message}</Text>}
          <Hint>
            {connection.mirroredAt ? (
              <>
                Orders updated <Age of={connection.mirroredAt} />
              </>
            ) : (
              'No orders have been read yet'
            )}
          </Hint>
        </li>
      </ul>
    </Section>
  );
}

type InstrumentProps = Overview['instruments'][number] & { lastFile: Today['lastFiles'][number] | undefined };

function Instrument({ id, name, health, lastFile }: InstrumentProps) {
  return (
    <li>
      <Group justify="space-between" wrap="nowrap">
        <TextLink href={`/settings/instruments/${id}`} c="inherit" fw={500}>
          {name}
        </TextLink>
        <Status look={FOLDER_LOOKS[health.state]} />
      </Group>
      {health.message && <Text size="xs">{health.message}</Text>}
      {health.state === 'unreachable' && health.lastScanAt && (
        <Hint>
          Last seen <Age of={health.lastScanAt} />
        </Hint>
      )}
      {lastFile ? (
        <Group justify="space-between" wrap="nowrap" fz="xs" c="dimmed">
          <TextLink href={filePath(lastFile.id)} c="inherit" truncate title={lastFile.path}>
            Last file <Age of={lastFile.receivedAt} />: {lastFile.path}
          </TextLink>
          {lastFile.status === 'refused' && <Status look={EXPORT_LOOKS.refused} />}
        </Group>
      ) : (
        <Hint>No export yet</Hint>
      )}
      {health.waiting.length > 0 && (
        <TextLink href={`/files?instrument=${id}`} fz="xs">
          {counted(health.waiting.length, 'file')} not read yet
        </TextLink>
      )}
    </li>
  );
}
