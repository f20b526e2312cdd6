import { Anchor, Group, SimpleGrid, Text } from '@mantine/core';
import { Link } from 'wouter';
import type { SampleTest, TestState } from '../../../shared/contract/orders.ts';
import { categoryLabel } from '../../../shared/lims/categories.ts';
import { type Look, PUBLISHED_LOOK, RESULT_LOOKS, Status } from '../../components/status.tsx';
import { resultPath, viewOfState } from '../review/views.ts';

const TEST_LOOKS: Record<TestState, Look> = {
  missing: { label: 'Missing', tone: 'quiet' },
  // Another PC may well have sent one, so it is not called missing.
  unread: { label: 'Not checked', tone: 'quiet' },
  held: RESULT_LOOKS.held,
  parked: RESULT_LOOKS.parked,
  queued: RESULT_LOOKS.queued,
  draft: { label: 'Draft', tone: 'good' },
  published: PUBLISHED_LOOK,
};

/** In columns, or `flowing` where a row has little room. */
export function SampleTests({ tests, flowing }: { tests: SampleTest[]; flowing?: boolean }) {
  if (tests.length === 0) return <Text c="dimmed">No tests</Text>;
  const shown = tests.map((test) => <Test key={test.category} test={test} />);
  return flowing ? (
    <Group gap="sm" style={{ rowGap: 2 }}>
      {shown}
    </Group>
  ) : (
    <SimpleGrid minColWidth="11.5rem" spacing={4}>
      {shown}
    </SimpleGrid>
  );
}

function Test({ test: { category, ordered, rush, state, result } }: { test: SampleTest }) {
  const look = TEST_LOOKS[state];
  const status = (
    <Status look={look}>
      <span>
        {categoryLabel(category)}{' '}
        <Text span size="xs" c="dimmed">
          {look.label}
          {!ordered && ', not ordered'}
          {rush && state !== 'published' && ', rush'}
        </Text>
      </span>
    </Status>
  );
  if (!result) return status;
  return (
    <Anchor component={Link} href={resultPath(viewOfState(result.state), result.id)} c="inherit">
      {status}
    </Anchor>
  );
}
