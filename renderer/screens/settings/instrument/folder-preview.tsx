import { Checkbox, Paper, Stack, Text } from '@mantine/core';
import type { FilePreview } from '../../../../shared/contract/settings.ts';
import { ChoiceGroup } from '../../../components/choice-group.tsx';
import { Hint, Section } from '../../../components/page.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { counted, dotted, firstFew, formatTime } from '../../../format.ts';
import type { Choice } from '../../../labels.ts';
import type { useFolderPreview } from './use-folder-preview.ts';

const MOST_UNREADABLE = 6;

const PLANS: Choice<'read' | 'leave'>[] = [
  {
    value: 'read',
    label: 'Read them, apart from any that I untick',
    description: 'Their results are handled like those of a new export.',
  },
  {
    value: 'leave',
    label: 'Leave them all out',
    description: 'Only exports that are saved from now on are read.',
  },
];

export function FolderPreview({ preview }: { preview: ReturnType<typeof useFolderPreview> }) {
  const { query, active, leaveOut, setLeaveOut } = preview;
  if (!active) return null;
  const unreadable = query.data?.unreadable ?? [];

  function toggle(path: string) {
    if (leaveOut === 'all') return;
    setLeaveOut(leaveOut.includes(path) ? leaveOut.filter((other) => other !== path) : [...leaveOut, path]);
  }

  return (
    <Paper withBorder p="md" flex="1 1 20rem" maw={560} miw={0} bg="var(--app-surface)">
      <Section title="Already in this folder">
        <Loaded query={query}>
          {({ fileCount, newest }) =>
            fileCount === 0 ? (
              <Text c="dimmed">No files to read yet. Exports are read as they are saved.</Text>
            ) : (
              <Stack gap="sm">
                <ChoiceGroup
                  label={counted(fileCount, 'file')}
                  choices={PLANS}
                  value={leaveOut === 'all' ? 'leave' : 'read'}
                  onChange={(plan) => setLeaveOut(plan === 'leave' ? 'all' : [])}
                />
                {newest.map((file) => (
                  <Checkbox
                    key={file.path}
                    label={file.path}
                    description={<FileFacts file={file} />}
                    disabled={leaveOut === 'all'}
                    checked={leaveOut !== 'all' && !leaveOut.includes(file.path)}
                    onChange={() => toggle(file.path)}
                  />
                ))}
                {fileCount > newest.length && (
                  <Hint>
                    Not shown, and {leaveOut === 'all' ? 'left out' : 'read'} too:{' '}
                    {counted(fileCount - newest.length, 'older file')}.
                  </Hint>
                )}
              </Stack>
            )
          }
        </Loaded>
        {query.data && query.data.ignoredCount > 0 && (
          <Hint>Ignored for their name or age: {counted(query.data.ignoredCount, 'file')}.</Hint>
        )}
        {unreadable.slice(0, MOST_UNREADABLE).map(({ path, reason }) => (
          <Text key={path} c="var(--app-warning)">
            <b>{path}</b>: {reason} What it holds is read once it can be.
          </Text>
        ))}
        {unreadable.length > MOST_UNREADABLE && (
          <Hint>And {unreadable.length - MOST_UNREADABLE} more that cannot be read.</Hint>
        )}
        {query.isError && (
          <Hint>If you save now, every file in the folder is read once it can be reached.</Hint>
        )}
      </Section>
    </Paper>
  );
}

function FileFacts({ file }: { file: FilePreview }) {
  const facts = [
    dotted(formatTime(file.modifiedAt), file.format, file.units.join(', ')),
    file.refusal && `Cannot be read: ${file.refusal}`,
    file.samples.length > 0 && `Samples: ${firstFew(file.samples)}`,
    file.analytes.length > 0 && `Analytes: ${firstFew(file.analytes)}`,
  ];
  return <span style={{ whiteSpace: 'pre-line', lineHeight: 1.45 }}>{facts.filter(Boolean).join('\n')}</span>;
}
