import { Alert, Button, Checkbox, Group, PasswordInput, Select, Stack, Text, TextInput } from '@mantine/core';
import { IconAlertCircle, IconChevronDown, IconChevronRight, IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import {
  type ConnectionTest,
  type Credentials,
  credentialsSchema,
  type SettingsView,
} from '../../../shared/contract/settings.ts';
import type { ReadBackRule } from '../../../shared/lims/test-results.ts';
import { DEFAULT_HEADER_PREFIX, type LimsSettings, limsSettingsSchema } from '../../../shared/settings.ts';
import { Form } from '../../components/form.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { useAction } from '../../engine/use-action.ts';
import { capitalised } from '../../format.ts';
import type { Choice } from '../../labels.ts';
import { type Connection, useSaveConnection } from './use-save-connection.ts';

type Draft = LimsSettings & Credentials;

interface Trial extends Connection {
  onPassed?(lims: LimsSettings, warning: string | null): void;
}

const READ_BACK_CHOICES: Choice<ReadBackRule>[] = [
  { value: 'report', label: 'In each category’s report unit' },
  { value: 'fixed', label: 'In one fixed unit for each category' },
];

const MAIN_FIELDS: unknown[] = ['url', 'apiKey', 'apiSecret'];
const NO_CREDENTIALS = { apiKey: '', apiSecret: '' };

/** With both fields empty, the saved key and secret stay. */
function check({ apiKey, apiSecret, ...fields }: Draft, hasCredentials: boolean) {
  const lims = limsSettingsSchema.safeParse({ ...fields, url: fields.url.trim() });
  const keepsSaved = hasCredentials && apiKey === '' && apiSecret === '';
  const credentials = keepsSaved ? null : credentialsSchema.safeParse({ apiKey, apiSecret });
  const issues = [...(lims.error?.issues ?? []), ...(credentials?.error?.issues ?? [])];
  const connection =
    lims.data && issues.length === 0 ? { lims: lims.data, credentials: credentials?.data } : null;
  return { connection, issues };
}

interface HostedFormProps {
  settings: SettingsView;
  /** With this, the connection is saved only once it has passed the test. */
  onConnected?(): void;
}

export function HostedForm({ settings, onConnected }: HostedFormProps) {
  const { client } = useEngine();
  const initial = { url: '', headerPrefix: DEFAULT_HEADER_PREFIX, ...settings.lims, ...NO_CREDENTIALS };
  const [draft, setDraft] = useState<Draft>(initial);
  const [tried, setTried] = useState(false);
  const [verdict, setVerdict] = useState<(ConnectionTest & { of: Draft }) | null>(null);
  const [showsMore, setShowsMore] = useState(!onConnected);
  const save = useSaveConnection();
  const test = useAction(async ({ onPassed, ...input }: Trial) => {
    const outcome = await client.settings.testConnection(input);
    const found = { ...draft, headerPrefix: outcome.headerPrefix ?? draft.headerPrefix };
    // What was typed during the test stays, and the verdict is then not about it.
    setDraft((current) => (current === draft ? found : current));
    setVerdict({ ...outcome, of: found });
    if (!outcome.ok && !outcome.headerPrefix) setShowsMore(true);
    if (outcome.ok) onPassed?.({ ...input.lims, headerPrefix: found.headerPrefix }, outcome.warning);
  });

  const { connection, issues } = check(draft, settings.hasCredentials);
  const change = (fields: Partial<Draft>) => setDraft((current) => ({ ...current, ...fields }));
  const observed = READ_BACK_CHOICES.find(({ value }) => value === settings.observedReadBack);
  const savedHint = settings.hasCredentials ? 'Saved. Leave empty to keep it' : undefined;

  function textField(field: 'url' | 'apiKey' | 'apiSecret' | 'headerPrefix' | 'proxy' | 'caFile') {
    const issue = tried ? issues.find(({ path }) => path[0] === field) : undefined;
    return {
      value: draft[field] ?? '',
      error: issue && capitalised(issue.message),
      spellCheck: false,
      onChange: (event: { currentTarget: HTMLInputElement }) =>
        change({ [field]: event.currentTarget.value }),
    };
  }

  /** Left empty, it is no setting at all. */
  function optionalField(field: 'proxy' | 'caFile') {
    return {
      ...textField(field),
      onChange: (event: { currentTarget: HTMLInputElement }) =>
        change({ [field]: event.currentTarget.value.trimStart() || undefined }),
    };
  }

  function showProblems() {
    setTried(true);
    if (issues.some(({ path }) => !MAIN_FIELDS.includes(path[0]))) setShowsMore(true);
  }

  function runTest() {
    showProblems();
    if (connection) test.run(connection);
  }

  async function store(checked: Connection) {
    if (!(await save.run(checked))) return;
    change(NO_CREDENTIALS);
    setTried(false);
    onConnected?.();
  }

  function submit() {
    showProblems();
    if (!connection) return;
    if (!onConnected || (verdict?.of === draft && verdict.ok)) void store(connection);
    // A warning is read first, and the next press goes on.
    else test.run({ ...connection, onPassed: (lims, warning) => !warning && store({ ...connection, lims }) });
  }

  return (
    <Form onSubmit={submit}>
      <Stack gap="sm">
        <TextInput
          label="Address"
          autoFocus={Boolean(onConnected)}
          placeholder="https://lims.example.com"
          {...textField('url')}
        />
        <Group grow align="flex-start" gap="sm">
          <TextInput label="API key" placeholder={savedHint} {...textField('apiKey')} />
          <PasswordInput
            label="API secret"
            placeholder={savedHint}
            autoComplete="new-password"
            {...textField('apiSecret')}
          />
        </Group>
        {onConnected && (
          <Group>
            <Button
              variant="subtle"
              size="compact-sm"
              aria-expanded={showsMore}
              leftSection={showsMore ? <IconChevronDown /> : <IconChevronRight />}
              onClick={() => setShowsMore(!showsMore)}
            >
              Header prefix, proxy and certificates
            </Button>
          </Group>
        )}
        {showsMore && (
          <>
            <TextInput
              label="Header prefix"
              description="The start of the three sign-in headers. Test finds it, if it is a usual one."
              {...textField('headerPrefix')}
            />
            <Select
              label="How the LIMS returns values"
              description="Needed to keep other instruments’ results intact when a sample’s draft is updated."
              placeholder={
                observed ? `Seen so far: ${observed.label.toLowerCase()}` : 'Find out from what it returns'
              }
              clearable
              allowDeselect
              data={READ_BACK_CHOICES}
              value={draft.readBack ?? null}
              onChange={(readBack) => change({ readBack: readBack ?? undefined })}
            />
            <Group grow align="flex-start" gap="sm">
              <TextInput
                label="Proxy"
                description="If empty, the desktop app uses this PC’s."
                placeholder="http://proxy.example.com:8080"
                {...optionalField('proxy')}
              />
              <TextInput
                label="CA file"
                description="If the lab has its own certificate authority."
                placeholder="Full path of a .pem, .crt or .cer file"
                {...optionalField('caFile')}
              />
            </Group>
            <Checkbox
              label="Allow plain HTTP beyond this PC"
              description="Only for another PC’s embedded LIMS on the lab’s own network. Results then travel unencrypted."
              checked={draft.allowHttp ?? false}
              onChange={(event) => change({ allowHttp: event.currentTarget.checked || undefined })}
            />
          </>
        )}
        <Group gap="xs" mt="xs">
          <Button type="submit" loading={save.pending}>
            {onConnected ? 'Connect' : 'Save connection'}
          </Button>
          <Button variant="default" loading={test.pending} onClick={runTest}>
            Test
          </Button>
        </Group>
        {verdict?.of === draft && (
          <Alert
            color={verdict.ok ? 'teal' : 'red'}
            icon={verdict.ok ? <IconCircleCheck /> : <IconAlertCircle />}
            title={verdict.ok ? 'The test passed' : 'The test failed'}
          >
            {verdict.message}
            {verdict.ok &&
              verdict.headerPrefix !== DEFAULT_HEADER_PREFIX &&
              ` Its header prefix is ${verdict.headerPrefix}.`}
            {verdict.warning && (
              <Text fw={600} mt={4}>
                {verdict.warning}
              </Text>
            )}
          </Alert>
        )}
      </Stack>
    </Form>
  );
}
