import { Box, Button, Checkbox, Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { Form } from '../../../components/form.tsx';
import { ReasonInput } from '../../../components/reason-input.tsx';
import { formatTime } from '../../../format.ts';
import { describeInjection } from '../injections.tsx';
import { useDecide, useOpenResult } from '../open-result.ts';

export function ChooseInjections() {
  const { injections } = useOpenResult().result;
  const decide = useDecide();
  const [injectionIds, setInjectionIds] = useState<number[]>([]);
  const [reason, setReason] = useState('');

  return (
    <Box w="100%">
      <Form onSubmit={() => decide.run({ kind: 'choose-injections', injectionIds, reason })}>
        <Checkbox.Group aria-label="Injections to use" value={injectionIds} onChange={setInjectionIds}>
          <Stack gap={8}>
            {injections
              .filter(({ qc }) => !qc)
              .map((injection) => (
                <Checkbox
                  key={injection.id}
                  value={injection.id}
                  label={describeInjection(injection, injections)}
                  description={`Read ${formatTime(injection.receivedAt)}`}
                />
              ))}
          </Stack>
        </Checkbox.Group>
        <Group gap="xs" align="flex-end" mt="xs" maw={520}>
          <ReasonInput value={reason} onChange={setReason} />
          <Button
            type="submit"
            disabled={injectionIds.length === 0 || !reason.trim()}
            loading={decide.pending}
          >
            Use the ticked
          </Button>
        </Group>
      </Form>
    </Box>
  );
}
