// One engagement, in a line, with what can be done about it from here.
import { Code } from '@protocol/error';
import type { Setup } from '@protocol/table';
import type { ComponentChildren } from 'preact';
import { setupName } from '../games/describe';
import { eventName } from '../screens/tournament/describe';
import { useNow } from '../state/hooks';
import { nameOf } from '../state/profiles';
import { server } from '../state/session';
import { common } from '../text/common';
import { engagements as text } from '../text/engagements';
import { events } from '../text/events';
import { Button } from '../ui/controls';
import { Countdown } from '../ui/Countdown';
import { WarnedButton } from '../ui/Dialog';
import { engagements, idOf, type Engagement } from './list';
import { hasOthers, isLive } from './presence';
import { acceptChallenge } from './usher';
import { subjectOf, turnName } from './words';

type Of<Kind extends Engagement['kind']> = { of: Engagement & { kind: Kind } };

export function Bar({ of }: { of: Engagement }) {
  switch (of.kind) {
    case 'game':
      return <GameBar of={of} />;
    case 'waiting':
      return (
        <LinkBar of={of} kicker={text.yourTable}>
          {setupName(of.table.setup)} · {of.table.openSeats ? text.openSeats(of.table.openSeats) : text.tableFull}
        </LinkBar>
      );
    case 'tournament':
      return (
        <LinkBar of={of} kicker={text.yourTournament}>
          <bdi>{eventName(of.event.terms?.name)}</bdi> · {of.event.queue ? text.inQueue : <Start at={of.event.startsMs} />}
        </LinkBar>
      );
    case 'room':
      return (
        <LinkBar of={of} kicker={text.yourTurbo}>
          {of.due ? <Countdown to={of.due} /> : <Start at={of.room.startsMs} />}
        </LinkBar>
      );
    case 'rematch':
      return <RematchBar of={of} />;
    case 'seek':
      return <SeekBar of={of} />;
    default:
      return <ChallengeBar of={of} />;
  }
}

function LinkBar({ of, kicker, open = events.open, children }: { of: Engagement; kicker: string; open?: string; children: ComponentChildren }) {
  return (
    <a class="bar" href={of.address}>
      <p>
        <b class="kicker">{kicker}</b> {children}
      </p>
      <span class={of.turn ? 'button small primary' : 'button small'}>{of.turn ? turnName(of) : open}</span>
    </a>
  );
}

function Start({ at }: { at: bigint }) {
  return useNow(1000) < at ? <Countdown to={at} say={events.startsIn} /> : <>{events.underWay}</>;
}

function GameBar({ of }: Of<'game'>) {
  const { game, turn, due, drawOffered } = of;
  const deadline = () => {
    if (!due) return null;
    if (!isLive(game)) return <> · {(turn ? text.moveBy : text.theirMoveBy)(common.moment(due))}</>;
    return turn && <> · <Countdown to={due} /></>;
  };
  return (
    <LinkBar of={of} kicker={text.yourGame} open={text.reopen}>
      {subjectOf(of)}
      {deadline()}
      {drawOffered && <> · {text.drawOffered}</>}
    </LinkBar>
  );
}

const termsOf = (game?: { setup?: Setup; rated: boolean }) => `${setupName(game?.setup)} · ${game?.rated ? common.rated : common.casual}`;

/** Accepting leaves any live game running, which is said first. */
function Answers({ gone, accept, decline }: { gone: string; accept: () => Promise<void>; decline: () => Promise<void> }) {
  const wording = { [Code.NOT_FOUND]: gone, [Code.STALE]: gone };
  const warning = () => (engagements.value.some((each) => each.kind === 'game' && each.live && hasOthers(each.game)) ? text.inLiveGame : undefined);
  return (
    <>
      <WarnedButton class="small primary" wording={wording} warning={warning} onClick={accept}>
        {common.accept}
      </WarnedButton>
      <Button class="small" wording={wording} onClick={decline}>
        {common.decline}
      </Button>
    </>
  );
}

function RematchBar({ of }: Of<'rematch'>) {
  const { offer, players, awaited } = of.offer;
  const answer = (accept: boolean) => server().call('answerOffer', { table: idOf(of), offer, accept });
  return (
    <div class="bar">
      <p>{(awaited ? text.rematchAsked : text.rematchOffered)(common.list(players.map(nameOf)), termsOf(of.offer))}</p>
      {awaited ? (
        <Answers gone={text.offerGone} accept={() => answer(true)} decline={() => answer(false)} />
      ) : (
        <Button class="small" wording={{ [Code.STALE]: text.offerGone }} onClick={() => answer(false)}>
          {text.withdraw}
        </Button>
      )}
    </div>
  );
}

function SeekBar({ of: { seek, withdrawing, expiresMs } }: Of<'seek'>) {
  return (
    <div class={expiresMs ? 'bar' : 'bar waiting'}>
      <p>
        {text.seeking(termsOf(seek))} {expiresMs > 0 && <small>{text.stands(common.moment(expiresMs))}</small>}
      </p>
      <Button class="small" disabled={withdrawing} onClick={() => server().call('cancelSeek', {})}>
        {text.stopSeeking}
      </Button>
    </div>
  );
}

function ChallengeBar({ of: { kind, invitation, pressing } }: Of<'sent' | 'received'>) {
  const { id, challenger, challenge } = invitation;
  if (kind === 'received') {
    return (
      <div class="bar">
        <p>{text.challenged(nameOf(challenger), termsOf(challenge))}</p>
        <Answers gone={text.challengeGone} accept={() => acceptChallenge(id)} decline={() => server().call('answerChallenge', { id })} />
      </div>
    );
  }
  return (
    <div class={pressing ? 'bar waiting' : 'bar'}>
      <p>{text.challenging(nameOf(challenge?.opponent ?? ''), termsOf(challenge))}</p>
      <Button class="small" onClick={() => server().call('cancelChallenge', {})}>
        {text.withdraw}
      </Button>
    </div>
  );
}
