import { useLocalStorage } from '@mantine/hooks';
import { createContext, type ReactNode, use, useState } from 'react';
import { useEngine } from '../engine/engine-provider.tsx';
import { Challenges } from './challenges.tsx';
import { NameDialog } from './name-dialog.tsx';
import { useRoster } from './use-roster.ts';

interface Analyst {
  name: string | null;
  /** Resolves to null if the person cancels. */
  requireName(): Promise<string | null>;
  askName(): Promise<string | null>;
}

const REMEMBERED_NAMES = 6;

/** Stands first among the names after a sign-out. */
const NOBODY = '';

/** Above the dialog of the action that needs the name. */
const DIALOG_LAYER = 250;

const AnalystContext = createContext<Analyst | null>(null);

export function AnalystProvider({ children }: { children: ReactNode }) {
  const { client, session } = useEngine();
  const roster = useRoster().data;
  /** The people who have used this PC, the present one first. */
  const [names, setNames] = useLocalStorage<string[]>({
    key: 'assay-bridge.analysts',
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const [question, setQuestion] = useState<{ resolve(name: string | null): void } | null>(null);
  const name = names[0] || null;

  const askName = () => new Promise<string | null>((resolve) => setQuestion({ resolve }));
  const requireName = async () => name ?? askName();

  async function switchTo(given: string, pin: string | null) {
    const token = pin === null ? '' : (await client.analysts.signIn({ analyst: given, pin })).token;
    // The page forgets the old sign-in even if the engine cannot be told.
    if (session.token) await client.analysts.signOut().catch(() => {});
    session.token = token;
    const others = names.filter((other) => other !== given && other !== NOBODY);
    setNames([given, ...others].slice(0, REMEMBERED_NAMES));
    answer(given || null);
  }

  function answer(given: string | null) {
    question?.resolve(given);
    setQuestion(null);
  }

  return (
    <AnalystContext value={{ name, requireName, askName }}>
      {children}
      {question && (
        <NameDialog
          roster={roster}
          present={name}
          remembered={names.slice(1)}
          zIndex={DIALOG_LAYER}
          onAnswer={switchTo}
          onSignOut={() => switchTo(NOBODY, null)}
          onClose={() => answer(null)}
        />
      )}
      <Challenges present={name} zIndex={DIALOG_LAYER} />
    </AnalystContext>
  );
}

export function useAnalyst(): Analyst {
  const analyst = use(AnalystContext);
  if (!analyst) throw new Error('useAnalyst needs an AnalystProvider.');
  return analyst;
}
