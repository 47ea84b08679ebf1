import { Phase } from '@protocol/table';
import { NotFound } from '../../shell/Outlet';
import type { ScreenProps } from '../../shell/routes';
import { common } from '../../text/common';
import { table as text } from '../../text/table';
import { Page } from '../../ui/Page';
import { Game } from './Game';
import { useTable } from './useTable';
import { viewOf } from './view';
import { WaitingRoom } from './WaitingRoom';

export default function TableScreen({ params }: ScreenProps) {
  const followed = useTable(params.id ?? '');
  const { table, error } = followed;
  if (error && table?.state?.phase !== Phase.FINISHED) return <NotFound why={error} />;
  if (table?.state?.phase === Phase.WAITING) return <WaitingRoom table={table} asOf={followed.asOf} />;
  if (table?.state?.phase === Phase.CANCELLED) {
    const { cancelled, stakes } = table.state;
    return (
      <Page title={text.cancelled} lead={text.cancelledWhy[cancelled]} narrow>
        {stakes && stakes.entry > 0 && <p>{(stakes.refunded ? text.entryBack : text.entryKept)(common.tokens(stakes.entry))}</p>}
        <a class="button primary" href="/">
          {text.newGame}
        </a>
      </Page>
    );
  }
  const view = viewOf(followed);
  return view ? <Game view={view} /> : <p class="empty">{common.loading}</p>;
}
