import { IconChecklist, IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Redirect, useLocation } from 'wouter';
import { type ListControls, Pager } from '../../components/list-controls.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ResultList } from './result-list.tsx';
import { ResultPane } from './result-pane.tsx';
import classes from './review.module.css';
import { resultPath, VIEWS, type ViewName } from './views.ts';

interface ReviewPanesProps {
  view: ViewName;
  /** It is in the address and not in the list, so a result stays open when it leaves the view. */
  openId: number | null;
  controls: ListControls;
}

export function ReviewPanes({ view, openId, controls }: ReviewPanesProps) {
  const { api } = useEngine();
  const [, navigate] = useLocation();
  const { states, emptyTitle, emptyText } = VIEWS[view];
  const input = { ...controls.query, states };
  const results = useQuery(
    api.results.list.queryOptions({ input, placeholderData: keepPreviousData, gcTime: 0 }),
  );

  const empty = input.search ? (
    <Placeholder icon={<IconSearch />} title="No result matches">
      Try another ID or name, or another view.
    </Placeholder>
  ) : (
    <Placeholder icon={<IconChecklist />} title={emptyTitle}>
      {emptyText}
    </Placeholder>
  );

  if (openId === null) {
    return (
      <Loaded query={results}>
        {({ items: [first] }) => (first ? <Redirect to={resultPath(view, first.id)} replace /> : empty)}
      </Loaded>
    );
  }
  return (
    <div className={classes.panes}>
      <div className={classes.list}>
        <div className={classes.scroller}>
          <Loaded query={results}>
            {({ items }) =>
              items.length > 0 ? <ResultList results={items} view={view} openId={openId} /> : empty
            }
          </Loaded>
        </div>
        <Pager controls={controls} list={results.data} />
      </div>
      <ResultPane
        key={openId}
        id={openId}
        onMoved={(id) => navigate(resultPath(view, id), { replace: true })}
      />
    </div>
  );
}
