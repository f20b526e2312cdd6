import { Anchor, Button, Flex, SegmentedControl, Stack, Text } from '@mantine/core';
import { IconFolderX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import type { Instrument } from '../../../../shared/contract/settings.ts';
import type { InstrumentSettings } from '../../../../shared/settings.ts';
import { Form } from '../../../components/form.tsx';
import { Page } from '../../../components/page.tsx';
import { Loaded, Placeholder } from '../../../components/query-state.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { showDone, useSignedAction } from '../../../engine/use-action.ts';
import { counted } from '../../../format.ts';
import { Builder } from '../../builder/builder.tsx';
import { AdvancedFields } from './advanced-fields.tsx';
import { BasicFields } from './basic-fields.tsx';
import { checkDraft, type Draft, draftOf, type FieldsProps } from './draft.ts';
import { FileFields } from './file-fields.tsx';
import { FolderPreview } from './folder-preview.tsx';
import { LayoutList, type Lesson } from './layout-list.tsx';
import { MappingEditor } from './mapping-editor.tsx';
import { MethodFields } from './method/method-fields.tsx';
import { NamingFields } from './naming-fields.tsx';
import { useFolderPreview } from './use-folder-preview.ts';

const FORM_ID = 'instrument-form';
const LIMITS_PATH = '/settings/limits';

type Tab = 'instrument' | 'method';

export function InstrumentScreen({ id }: { id: string }) {
  const { api } = useEngine();
  const settings = useQuery(api.settings.get.queryOptions());
  if (id === 'new') return <InstrumentForm />;

  // The form keeps the version that it opens with, so it must not open with one from the cache.
  const fresh = settings.isFetchedAfterMount ? settings.data : undefined;
  const instrument = fresh?.instruments.find((candidate) => String(candidate.id) === id);
  if (instrument) return <InstrumentForm instrument={instrument} />;
  return (
    <Page title="Instrument">
      <Loaded query={settings}>
        {() => fresh && <Placeholder icon={<IconFolderX />} title="This instrument has been removed" />}
      </Loaded>
    </Page>
  );
}

function InstrumentForm({ instrument }: { instrument?: Instrument }) {
  const { api, client } = useEngine();
  const [, navigate] = useLocation();
  const returnTo = useHistoryState<{ from?: string } | null>()?.from ?? '/settings';
  const [original] = useState(instrument);
  const [untouched] = useState(() => draftOf(original?.settings));
  const [draft, setDraft] = useState(untouched);
  const [tab, setTab] = useState<Tab>('instrument');
  const [tries, setTries] = useState(0);
  const [lesson, setLesson] = useState<Lesson | null>(null);
  const preview = useFolderPreview(draft, original);
  const { data: choices } = useQuery(
    api.method.choices.queryOptions({ input: { instrumentId: original?.id, categories: draft.category } }),
  );

  const save = useSignedAction(async (saving: { settings: InstrumentSettings; goTo: string }, analyst) => {
    const { settings, goTo } = saving;
    const replaces = original && { id: original.id, version: original.version };
    const { leaveOut, query } = preview;
    try {
      await client.settings.saveInstrument({
        analyst,
        replaces,
        settings,
        leaveOut,
        previewId: query.data?.id,
      });
    } catch (error) {
      // The engine forgets a preview when it restarts.
      if (leaveOut.length > 0) void query.refetch();
      throw error;
    }
    showDone(`${settings.name} was saved.`);
    navigate(goTo);
  });

  const { settings, problems, methodProblems } = checkDraft(draft, original?.settings, choices);
  const tried = tries > 0;
  const fields: FieldsProps = {
    draft,
    problems: tried ? problems : new Map(),
    change: (changed: Partial<Draft>) => setDraft((current) => ({ ...current, ...changed })),
  };

  useEffect(() => {
    if (tries > 0)
      document.querySelector(`#${FORM_ID} .mantine-InputWrapper-error`)?.scrollIntoView({ block: 'center' });
  }, [tries]);

  function submit(goTo = returnTo) {
    setTries(tries + 1);
    if (problems.size > 0 || !preview.seen) setTab('instrument');
    else if (methodProblems.size > 0) setTab('method');
    // No one should start a folder's files on their way to the LIMS without having been shown them.
    if (!preview.seen) preview.show(draft.folder);
    else if (settings) save.run({ settings, goTo });
  }

  if (lesson) {
    return (
      <Builder
        {...lesson}
        instrument={draft}
        saveLabel="Use this format"
        saveHint="It is saved when you save the instrument."
        onSave={(taught) => {
          fields.change(taught);
          setLesson(null);
        }}
        onCancel={() => setLesson(null)}
      />
    );
  }

  const faults = { instrument: fields.problems.size, method: tried ? methodProblems.size : 0 };
  const tabLabel = (label: string, count: number) => (count > 0 ? `${label} (${count} to put right)` : label);
  const tabs = (
    <SegmentedControl<Tab>
      aria-label="Section"
      data={[
        { value: 'instrument', label: tabLabel('Instrument', faults.instrument) },
        { value: 'method', label: tabLabel('Method', faults.method) },
      ]}
      value={tab}
      onChange={(chosen) => {
        setTab(chosen);
        document.getElementById(FORM_ID)?.scrollIntoView();
      }}
    />
  );
  // Leaving would lose what has been typed.
  const limitsLink = (
    <Anchor
      component="button"
      type="button"
      inherit
      onClick={() => (draft === untouched ? navigate(LIMITS_PATH) : submit(LIMITS_PATH))}
    >
      {draft === untouched ? 'Open' : 'Save, and open'} Settings → Limits
    </Anchor>
  );
  const actions = (
    <>
      {faults.instrument + faults.method > 0 && (
        <Text role="alert" c="var(--mantine-color-error)">
          {counted(faults.instrument + faults.method, 'field')} to put right
        </Text>
      )}
      <Button component={Link} href={returnTo} variant="default">
        Cancel
      </Button>
      <Button type="submit" form={FORM_ID} loading={save.pending} disabled={preview.query.isLoading}>
        Save instrument
      </Button>
    </>
  );
  return (
    <Page title={original ? original.settings.name : 'Add an instrument'} tools={tabs} actions={actions}>
      <Form id={FORM_ID} onSubmit={submit}>
        {tab === 'method' && (
          <MethodFields
            draft={draft}
            problems={tried ? methodProblems : new Map()}
            choices={choices}
            savedParts={untouched.method.on}
            limitsLink={limitsLink}
            onChange={(method) => fields.change({ method })}
          />
        )}
        {tab === 'instrument' && (
          <Flex p="md" gap="xl" align="flex-start" wrap="wrap">
            <Stack flex="0 1 34rem" gap="xl" miw={0}>
              <BasicFields {...fields} onFolderChosen={preview.show} />
              {!draft.typed && <FileFields {...fields} />}
              {!draft.typed && <LayoutList {...fields} onOpen={setLesson} />}
              <MappingEditor
                {...fields}
                knownLabels={preview.query.data?.newest.flatMap(({ analytes }) => analytes) ?? []}
              />
              <NamingFields {...fields} />
              <AdvancedFields {...fields} untouched={untouched} />
            </Stack>
            {!draft.typed && <FolderPreview preview={preview} />}
          </Flex>
        )}
      </Form>
    </Page>
  );
}
