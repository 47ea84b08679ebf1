import { Speed } from '@protocol/table';
import { useState } from 'preact/hooks';
import { useLoad } from '../../state/hooks';
import { server, settings } from '../../state/session';
import { common } from '../../text/common';
import { setup } from '../../text/setup';
import { PlayerLink } from '../../ui/Avatar';
import { Button, Choice, Switch } from '../../ui/controls';
import { Await, Page } from '../../ui/Page';
import { ReportButton } from '../../ui/ReportButton';
import { ChallengeDialog } from './ChallengeDialog';

const text = setup.players;
const speeds = [Speed.BULLET, Speed.BLITZ, Speed.RAPID, Speed.CLASSICAL, Speed.CORRESPONDENCE];
const refreshMs = 4000;

export default function PlayersOnline() {
  const [speed, setSpeed] = useState(Speed.BLITZ);
  const [after, setAfter] = useState('');
  const [opponent, setOpponent] = useState('');
  const loaded = useLoad(() => server().ask('listOnline', { speed, after }, 'onlineList'), [speed, after], { everyMs: refreshMs });
  return (
    <Page title={text.title} lead={text.lead} narrow>
      <div class="card">
        <Switch label={text.showMe} checked={settings.value.showOnline} onChange={(showOnline) => server().call('changeSettings', { settings: { showOnline } })} />
        <Switch
          label={text.acceptChallenges}
          checked={settings.value.acceptChallenges}
          onChange={(acceptChallenges) => server().call('changeSettings', { settings: { acceptChallenges } })}
        />
      </div>
      <Choice label={text.speed} options={speeds.map((value) => ({ value, label: common.speeds[value] }))} value={speed} onChange={setSpeed} />
      <Await loaded={loaded}>
        {({ players, next }) => (
          <div class="stack">
            {players.length === 0 && <p class="empty">{text.empty}</p>}
            <ul class="list">
              {players.map(({ player, rating, acceptsChallenges }) => (
                <li key={player}>
                  <span class="grow">
                    <PlayerLink player={player} />
                  </span>
                  {rating && common.rating(rating.value, rating.provisional)}
                  {acceptsChallenges && (
                    <Button class="small" onClick={() => setOpponent(player)}>
                      {text.challenge}
                    </Button>
                  )}
                  <ReportButton player={player} onBlocked={loaded.reload} />
                </li>
              ))}
            </ul>
            <div class="row">
              {after && <Button onClick={() => setAfter('')}>{text.first}</Button>}
              {next && <Button onClick={() => setAfter(next)}>{text.next}</Button>}
            </div>
          </div>
        )}
      </Await>
      {opponent && <ChallengeDialog opponent={opponent} onClose={() => setOpponent('')} />}
    </Page>
  );
}
