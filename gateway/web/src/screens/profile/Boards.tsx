import { Code } from '@protocol/error';
import type { Me } from '@protocol/player';
import { useState } from 'preact/hooks';
import { Board } from '../../board/Board';
import { fromFen } from '../../board/fen';
import { boards } from '../../board/prices';
import { server } from '../../state/session';
import { profile } from '../../text/profile';
import { Button } from '../../ui/controls';
import { Confirm } from '../../ui/Dialog';
import { Sheet } from './Sheet';

const text = profile.boards;
const wording = { [Code.TOO_FEW_TOKENS]: text.tooFew, [Code.LIMIT_REACHED]: text.owned };
const corner = { ...fromFen('8/8/8/8/1nk5/p7/2Q5/K2B4'), files: 'abcd', ranks: 4 };

export default function Boards() {
  return (
    <Sheet title={text.title} lead={text.lead} wide>
      {(me) => (
        <>
          <div class="board-shelf">
            {boards.map((board) => (
              <Offer key={board.id} board={board} me={me} />
            ))}
          </div>
          {!me.profile?.nickname && <a href="/profile/sign-up">{text.guests}</a>}
        </>
      )}
    </Sheet>
  );
}

function Offer({ board: { id, level, price }, me }: { board: (typeof boards)[number]; me: Me }) {
  const [asking, setAsking] = useState(false);
  const name = text.names[id];
  const owned = me.boards.includes(id);
  const inUse = me.settings?.board === id;
  const use = () => server().call('changeSettings', { settings: { board: id } });
  const buy = async () => {
    if (!owned) await server().call('buyBoard', { board: id });
    await use();
  };
  return (
    <section class="card" aria-label={name}>
      <div data-board={id}>
        <Board diagram={corner} label={text.preview(name)} />
      </div>
      <h2>{name}</h2>
      <small>{owned ? text.yours : text.freeFrom(level)}</small>
      {owned ? (
        <Button pressed={inUse} onClick={use}>
          {inUse ? text.inUse : text.use}
        </Button>
      ) : (
        <Button disabled={!me.wallet} onClick={() => setAsking(true)}>
          {text.buy(price)}
        </Button>
      )}
      {asking && me.wallet && (
        <Confirm title={text.ask(name)} confirm={text.confirm} onConfirm={buy} onClose={() => setAsking(false)} wording={wording}>
          {text.terms(price, me.wallet.earned + me.wallet.bought)}
        </Confirm>
      )}
    </section>
  );
}
