import type { OnlinePlayer } from '@protocol/pairing';
import { useState } from 'preact/hooks';
import { bots as text } from '../../text/bots';
import { setup } from '../../text/setup';
import { Player } from '../../ui/Avatar';
import { Button } from '../../ui/controls';
import { Section } from '../../ui/Page';
import { ReportButton } from '../../ui/ReportButton';
import { ChallengeDialog } from './ChallengeDialog';

export function BotList({ bots }: { bots: OnlinePlayer[] }) {
  const [opponent, setOpponent] = useState('');
  return (
    <Section title={text.online.title}>
      <ul class="list">
        {bots.map(({ player, acceptsChallenges }) => (
          <li key={player}>
            <span class="grow">
              <Player player={player} />
            </span>
            {acceptsChallenges && (
              <Button class="small" onClick={() => setOpponent(player)}>
                {setup.players.challenge}
              </Button>
            )}
            <ReportButton player={player} />
          </li>
        ))}
      </ul>
      {opponent && <ChallengeDialog opponent={opponent} onClose={() => setOpponent('')} />}
    </Section>
  );
}
