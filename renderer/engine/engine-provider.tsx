import { useSessionStorage } from '@mantine/hooks';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { ContractRouterClient } from '@orpc/contract';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useMemo } from 'react';
import { useLocation } from 'wouter';
import type { Contract } from '../../shared/contract/index.ts';
import { RPC_PATHS } from '../../shared/contract/paths.ts';
import { Session } from '../analyst/session.ts';

function connect(token: string, path: string) {
  const session = new Session();
  const link = new RPCLink({
    url: location.origin + path,
    headers: () => ({ authorization: `Bearer ${token}`, ...session.headers }),
    interceptors: [({ next }) => session.call(() => next())],
  });
  const client: ContractRouterClient<Contract> = createORPCClient(link);
  const cache = new QueryClient({
    // The engine is on this PC, so it answers with the network down; and it says when to ask again.
    defaultOptions: {
      queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
      mutations: { networkMode: 'always' },
    },
  });
  return { client, api: createTanstackQueryUtils(client), cache, session };
}

interface Engine extends ReturnType<typeof connect> {
  enterDemo(): void;
  /** Null unless the demo was entered from this tab. */
  leaveDemo: (() => void) | null;
}

const EngineContext = createContext<Engine | null>(null);

/** The lab and the demo each get a new cache and new screens, so nothing of one shows in the other. */
export function EngineProvider({ token, children }: { token: string; children: ReactNode }) {
  const [, navigate] = useLocation();
  const [inDemo, setInDemo] = useSessionStorage({
    key: 'assay-bridge.demo',
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const path = inDemo ? RPC_PATHS.demo : RPC_PATHS.lab;
  const connection = useMemo(() => connect(token, path), [token, path]);

  function switchTo(demo: boolean) {
    setInDemo(demo);
    navigate('/');
  }

  const engine = {
    ...connection,
    enterDemo: () => switchTo(true),
    leaveDemo: inDemo ? () => switchTo(false) : null,
  };
  return (
    <EngineContext key={path + token} value={engine}>
      <QueryClientProvider client={connection.cache}>{children}</QueryClientProvider>
    </EngineContext>
  );
}

export function useEngine(): Engine {
  const engine = use(EngineContext);
  if (!engine) throw new Error('useEngine needs an EngineProvider.');
  return engine;
}
