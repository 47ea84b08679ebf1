// A Turbo Live room: the board between its two teams, and the player's fate beside it.
import { Team } from '@protocol/turbo';
import { NotFound } from '../../shell/Outlet';
import type { ScreenProps } from '../../shell/routes';
import { common } from '../../text/common';
import { Agreement, Cut } from './Agreement';
import { Door } from './Door';
import { Headline } from './Headline';
import { LastCount } from './LastCount';
import { RoomStandings } from './RoomStandings';
import { TeamCard } from './TeamCard';
import { useRoom } from './useRoom';
import { VotingBoard } from './VotingBoard';

export default function RoomScreen({ params }: ScreenProps) {
  const id = params.id ?? '';
  const [followed, visit] = useRoom(id);
  const { live, voter, error } = followed;

  if (error && !live?.room.finished) return <NotFound why={error} />;
  if (!live) return <p class="empty">{common.loading}</p>;
  const { room } = live;
  const [near, far] = voter?.team === Team.BLACK ? [Team.BLACK, Team.WHITE] : [Team.WHITE, Team.BLACK];
  const figures = room.teams.find(({ team }) => team === voter?.team);
  return (
    <div class="page">
      <div class="game turbo-room">
        <div class="seat-row far">
          <TeamCard live={live} team={far} />
        </div>
        <VotingBoard {...followed} live={live} onVote={visit.vote} />
        <div class="seat-row near">
          <TeamCard live={live} team={near} own={Boolean(voter)} />
        </div>
        <div class="beside">
          <Headline {...followed} live={live} />
          {voter?.out && !room.finished && <Cut room={room} voter={voter} by={followed.topUpBy} onTopUp={visit.topUp} />}
          <Door live={live} voter={voter} visit={visit} />
          {voter && figures && !voter.out && !room.startsInMs && !room.cancelled && <Agreement voter={voter} figures={figures} over={room.finished} />}
          <LastCount live={live} voter={voter} />
        </div>
      </div>
      {!room.cancelled && <RoomStandings room={room} voter={voter} />}
    </div>
  );
}
