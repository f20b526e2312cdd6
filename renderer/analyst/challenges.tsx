import { useEffect, useState } from 'react';
import type { Challenge } from '../../shared/analysts.ts';
import { useEngine } from '../engine/engine-provider.tsx';
import { ChallengeDialog } from './challenge-dialog.tsx';
import type { NameAndPin } from './session.ts';

interface OpenChallenge {
  challenge: Challenge;
  resolve(entered: NameAndPin | null): void;
}

/** Asks for the PINs that the engine wants for any call, one at a time. */
export function Challenges({ present, zIndex }: { present: string | null; zIndex: number }) {
  const { client, session } = useEngine();
  const [waiting, setWaiting] = useState<OpenChallenge[]>([]);

  useEffect(() => {
    session.meet = async (challenge, justEntered) => {
      if (challenge.kind === 'consent' && justEntered && challenge.others.includes(justEntered.analyst)) {
        await client.analysts.agree({ ...justEntered, change: challenge.change });
        return justEntered;
      }
      return new Promise((resolve) => setWaiting((earlier) => [...earlier, { challenge, resolve }]));
    };
  }, [client, session]);

  const [open] = waiting;
  if (!open) return null;
  const { challenge, resolve } = open;

  function close(entered: NameAndPin | null) {
    setWaiting((all) => all.filter((other) => other !== open));
    resolve(entered);
  }

  async function submit(entered: NameAndPin) {
    if (challenge.kind === 'sign-in') session.token = (await client.analysts.signIn(entered)).token;
    else await client.analysts.agree({ ...entered, change: challenge.change });
    close(entered);
  }

  return (
    <ChallengeDialog
      key={JSON.stringify(challenge)}
      challenge={challenge}
      present={present}
      zIndex={zIndex}
      onSubmit={submit}
      onClose={() => close(null)}
    />
  );
}
