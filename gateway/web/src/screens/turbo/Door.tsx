// The ways into a room and out of it.
import { RoomKind, Team, TurboLevel, type Room, type TurboRules, type Voter } from '@protocol/turbo';
import { clashWarning } from '../../engagements/clash';
import { useNow } from '../../state/hooks';
import { me } from '../../state/session';
import { toast } from '../../state/toasts';
import { common } from '../../text/common';
import { events } from '../../text/events';
import { turbo } from '../../text/turbo';
import { Button, CopyButton } from '../../ui/controls';
import { WarnedButton } from '../../ui/Dialog';
import type { Live } from './follow';
import { levels, practise } from './practise';
import type { Visit } from './useRoom';

const text = turbo.room;

export function Door({ live: { room, startsAt, endsAt }, voter, visit }: { live: Live; voter?: Voter; visit: Visit }) {
  const open = useNow(voter || room.finished ? 0 : 1000) < room.entriesCloseMs;
  if (room.finished) return <Afterwards room={room} voter={voter} />;
  if (room.kind === RoomKind.PRACTICE || (voter ? !room.startsInMs : !open)) return null;

  const wallet = me.value?.wallet;
  const leave = async () => {
    await visit.leave();
    if (room.entry) toast(text.left(common.tokens(room.entry)));
  };
  const way = () => {
    if (voter) return <Button onClick={leave}>{text.leave}</Button>;
    if (room.entry && !wallet) return <a class="button primary" href="/profile">{events.needsAccount}</a>;
    const warning = () => (room.kind === RoomKind.MARATHON ? undefined : clashWarning([startsAt, endsAt]));
    return <WarnedButton class="primary" warning={warning} onClick={visit.join}>{room.entry ? text.join(common.tokens(room.entry)) : text.joinFree}</WarnedButton>;
  };
  return (
    <>
      <div class="actions">
        {way()}
        <CopyButton text={location.href}>{turbo.private.copy}</CopyButton>
      </div>
      {!voter && room.entry > 0 && wallet && <p class="note">{events.balance(common.tokens(wallet.earned + wallet.bought))}</p>}
      {room.startsInMs > 0 && <Rules rules={room.rules} />}
    </>
  );
}

export function Rules({ rules }: { rules?: TurboRules }) {
  if (!rules) return null;
  return (
    <ol class="turbo-rules">
      {turbo.list.rules(rules.margin, rules.matchPoints, rules.winPoints).map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ol>
  );
}

function Afterwards({ room, voter }: { room: Room; voter?: Voter }) {
  const practice = room.kind === RoomKind.PRACTICE && voter;
  const won = practice && room.games.at(-1)?.winner === Team.WHITE;
  const next = won && levels[levels.indexOf(room.level) + 1];
  return (
    <>
      {won && room.level === TurboLevel.BOSS && !voter?.out && <p>{turbo.practice.slain}</p>}
      <div class="actions">
        {next ? <Button class="primary" onClick={() => practise(next)}>{turbo.practice.next(turbo.practice.levels[next][0])}</Button> : null}
        {practice && <Button onClick={() => practise(room.level)}>{turbo.practice.again}</Button>}
        <a class="button" href="/turbo">
          {text.allEvents}
        </a>
      </div>
    </>
  );
}
