import { TokenReason, type TokenChange, type TokenHistory } from '@protocol/wallet';
import type { BoardId } from '../../board/prices';
import { server } from '../../state/session';
import { common } from '../../text/common';
import { profile } from '../../text/profile';
import { tokens as text } from '../../text/tokens';
import { Section } from '../../ui/Page';
import { Paged } from './Paged';
import { Purse } from './Purse';
import { Sheet } from './Sheet';
import { SpendingControls } from './SpendingControls';

const oldest = (page?: TokenHistory) => page?.changes.at(-1)?.number ?? 0n;
const load = (previous?: TokenHistory) => server().ask('getTokenHistory', { before: oldest(previous), limit: 20 }, 'tokenHistory');

export default function Tokens() {
  return (
    <Sheet title={text.title} lead={text.lead} wide accountsOnly>
      {({ wallet }) =>
        wallet && (
          <div class="columns">
            <div class="page">
              <Purse wallet={wallet} />
              <p class="note">{text.winningsLeft(wallet.winningsLeft, wallet.winningsResetMs)}</p>
              <SpendingControls wallet={wallet} />
            </div>
            <Section title={text.history.title}>
              <Paged key={`${wallet.earned} ${wallet.bought}`} load={load} hasMore={(page) => oldest(page) > 1n}>
                {(pages) => <History changes={pages.flatMap((page) => page.changes)} />}
              </Paged>
            </Section>
          </div>
        )
      }
    </Sheet>
  );
}

function describe({ reason, subject, note }: TokenChange): string {
  const { reasons, places } = text.history;
  const named = reason === TokenReason.BOARD ? profile.boards.names[subject as BoardId] : places[subject.split('/')[0] ?? ''];
  const what = reason === TokenReason.PURCHASE ? subject : note || named;
  return [reasons[reason] ?? reasons[TokenReason.UNSPECIFIED], what].filter(Boolean).join(' · ');
}

function History({ changes }: { changes: TokenChange[] }) {
  return (
    <table>
      <thead>
        <tr>
          <th>{text.history.what}</th>
          <th class="number">{text.history.change}</th>
          <th class="number">{text.history.balance}</th>
        </tr>
      </thead>
      <tbody>
        {changes.map((change) => (
          <tr key={change.number}>
            <td>
              <p class="entry">
                <bdi>{describe(change)}</bdi> <small>{common.moment(change.timeMs)}</small>
              </p>
            </td>
            <td class="number">
              <p class="entry">
                {common.change(change.earned + change.bought)} {change.bought !== 0n && <small>{text.history.boughtPart(change.bought)}</small>}
              </p>
            </td>
            <td class="number">{common.number(change.earnedAfter + change.boughtAfter)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
