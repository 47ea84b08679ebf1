// Watching a room, and all that a player does in it.
import { Code } from '@protocol/error';
import { RoomKind, type Voter } from '@protocol/turbo';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { hasJoined } from '../../engagements/list';
import { Refusal } from '@rookery/client';
import { useNow } from '../../state/hooks';
import { me, server } from '../../state/session';
import { attempt, explain, toast } from '../../state/toasts';
import { turbo as text } from '../../text/turbo';
import { followRoom, followVoter, withTurnout, type Live } from './follow';

export interface Followed {
  live?: Live;
  /** Absent for a spectator. */
  voter?: Voter;
  /** When the time to top up ends, if it does. */
  topUpBy?: number;
  /** A vote that the room has not acknowledged yet. */
  sending?: { round: number; move: string };
  /** Why the room cannot be watched, as a sentence. */
  error?: string;
}

export type Visit = ReturnType<typeof visit>;

function visit(room: string, show: (followed: Followed) => void) {
  let now: Followed = {};
  let revision = 0;
  const set = (changes: Followed) => show((now = { ...now, ...changes }));

  /** Takes the room's own figures. Rounds may have closed while they were on their way. */
  const adopt = (told: Voter) => {
    const voter = (now.live?.counts ?? []).reduce(followVoter, told);
    set({ voter, topUpBy: told.topUpInMs ? server().clock.now() + told.topUpInMs : undefined });
    if (voter.out && !told.out) confirm();
  };
  const confirm = () => {
    server()
      .ask('getVoter', { room }, 'voter')
      .then(adopt, (error: unknown) => error instanceof Refusal && error.code === Code.NOT_JOINED && set({ voter: undefined }));
  };

  const watch = () =>
    server().watch(`room/${room}`, {
      update(update) {
        const { body } = update;
        const was = now.voter;
        const voter = was && body.case === 'roundClosed' ? followVoter(was, body.value) : was;
        const known = Boolean(now.live);
        set({ live: followRoom(now.live, update), voter });
        if (body.case === 'roundExtended') toast(text.room.extended);
        const timeAdded = body.case === 'roundExtended' && voter?.out;
        // Over a week, the player is likely to vote or top up from another window too.
        const marathonRound = body.case === 'roundClosed' && now.live?.room.kind === RoomKind.MARATHON && body.value.team === voter?.team;
        if (voter && ((body.case === 'room' && known) || timeAdded || marathonRound || voter.out !== was?.out)) confirm();
      },
      notice({ body }) {
        if (body.case === 'voter') adopt(body.value);
        if (body.case === 'turnout' && now.live) set({ live: withTurnout(now.live, body.value) });
      },
      ended: (why) => set({ error: explain(why, { [Code.NOT_FOUND]: text.room.gone, [Code.INVALID]: text.room.gone }) }),
    });

  const vote = async (round: number, move: string) => {
    const sending = { round, move };
    const cast = { round, move, revision: (revision = Math.max(revision, now.voter?.revision ?? 0) + 1) };
    set({ sending });
    const stored = await attempt(async () => {
      // Being overtaken by one's own later vote is no news.
      await server().call('vote', { room, ...cast }).catch((error: unknown) => {
        if (!(error instanceof Refusal && error.code === Code.STALE && cast.revision < revision)) throw error;
      });
    }, text.refusals);
    const { voter } = now;
    if (!stored || !voter || voter.through >= round) confirm();
    else if (voter.round < round || voter.revision < cast.revision) set({ voter: { ...voter, ...cast } });
    if (now.sending === sending) set({ sending: undefined });
  };

  return {
    watch,
    confirm,
    vote,
    join: async () => adopt(await server().ask('joinRoom', { room, listed: true }, 'voter')),
    topUp: async () => adopt(await server().ask('topUp', { room }, 'voter')),
    async leave() {
      await server().call('leaveRoom', { room });
      set({ voter: undefined });
    },
  };
}

export function useRoom(id: string): [Followed, Visit] {
  const [followed, show] = useState<Followed>({});
  const current = useMemo(() => visit(id, show), [id]);
  useEffect(() => current.watch(), [current]);
  // Joining, leaving or paying in another window shows on the player's own stream.
  const joined = hasJoined(id);
  useEffect(() => {
    if (followed.live && (joined !== Boolean(followed.voter) || followed.voter?.out)) current.confirm();
  }, [joined, me.value?.wallet?.earned]);
  // A room with nobody in it opens no round, so only the clock tells that it has started.
  const { live } = followed;
  const empty = live?.room.startsInMs && live.room.whitePlayers + live.room.blackPlayers === 0;
  const now = useNow(empty ? 1000 : 0);
  return [empty && now > live.startsAt ? { ...followed, live: { ...live, room: { ...live.room, startsInMs: 0 } } } : followed, current];
}
