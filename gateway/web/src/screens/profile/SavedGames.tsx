import type { PlayedGame } from '@protocol/player';
import { seatName, setupName } from '../../games/describe';
import { useLoad } from '../../state/hooks';
import { me, server } from '../../state/session';
import { common } from '../../text/common';
import { profile } from '../../text/profile';
import { Await } from '../../ui/Page';
import { GameLinks } from '../review/GameLinks';
import { Sheet } from './Sheet';

const text = profile.saved;

export default function SavedGames() {
  const loaded = useLoad(() => server().ask('listSavedGames', {}, 'savedGameList'), [me.value?.games]);
  return (
    <Sheet title={text.title} lead={text.lead}>
      {() => <Await loaded={loaded}>{({ games }) => (games.length > 0 ? <ul class="list">{games.map(line)}</ul> : <p class="empty">{text.empty}</p>)}</Await>}
    </Sheet>
  );
}

function line({ table, seats, setup, rated, endedMs, outcome, xp }: PlayedGame) {
  return (
    <li key={table} class="with-links">
      <p class="grow entry">
        <a href={`/profile/games/${table}`}>
          <bdi>{text.versus(seats.map(seatName))}</bdi>
        </a>
        <small>{[setupName(setup), rated && common.rated, common.moment(endedMs), xp && text.xp(xp)].filter(Boolean).join(' · ')}</small>
      </p>
      <span class="tag">{text.outcomes[outcome]}</span>
      <GameLinks table={table} setup={setup} finished small />
    </li>
  );
}
