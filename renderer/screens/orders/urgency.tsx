import { Group, Text } from '@mantine/core';
import { IconBolt, IconCalendarDue } from '@tabler/icons-react';
import { localDay } from '../../../shared/days.ts';
import { type Look, Status } from '../../components/status.tsx';
import { formatDay } from '../../format.ts';

const RUSH: Look = { label: 'Rush', tone: 'warning', icon: IconBolt };

/** For a sample of an open order. */
export function Urgency({ dueOn, rush }: { dueOn: string | null; rush: boolean }) {
  return (
    <Group gap="xs" style={{ rowGap: 2 }}>
      {dueOn && <Due day={dueOn} />}
      {rush && <Status look={RUSH} />}
    </Group>
  );
}

function Due({ day }: { day: string }) {
  const today = localDay(new Date());
  if (day > today) return <Text>Due {formatDay(day)}</Text>;
  if (day === today) return <Status look={{ label: 'Due today', tone: 'warning', icon: IconCalendarDue }} />;
  return <Status look={{ label: `Was due ${formatDay(day)}`, tone: 'bad' }} />;
}
