import { CrossOutcome, TournamentResult, type BracketMatch, type TournamentGame } from '@protocol/tournament';
import { nameOf } from '../../state/profiles';
import { playerId } from '../../state/session';
import { tournament } from '../../text/tournament';
import { Section } from '../../ui/Page';

const text = tournament.bracket;

const outcomes: Record<TournamentResult, [white: CrossOutcome, black: CrossOutcome]> = {
  [TournamentResult.UNSPECIFIED]: [CrossOutcome.PLAYING, CrossOutcome.PLAYING],
  [TournamentResult.WHITE_WON]: [CrossOutcome.WIN, CrossOutcome.LOSS],
  [TournamentResult.DRAWN]: [CrossOutcome.DRAW, CrossOutcome.DRAW],
  [TournamentResult.BLACK_WON]: [CrossOutcome.LOSS, CrossOutcome.WIN],
  [TournamentResult.WHITE_NO_SHOW]: [CrossOutcome.FORFEIT_LOSS, CrossOutcome.FORFEIT_WIN],
  [TournamentResult.BLACK_NO_SHOW]: [CrossOutcome.FORFEIT_WIN, CrossOutcome.FORFEIT_LOSS],
  [TournamentResult.BOTH_NO_SHOW]: [CrossOutcome.FORFEIT_LOSS, CrossOutcome.FORFEIT_LOSS],
};

export function Bracket({ matches }: { matches: BracketMatch[] }) {
  const rounds = [...new Set(matches.map(({ round }) => round))];
  return (
    <Section title={text.title}>
      <div class="sideways" role="region" aria-label={text.title} tabIndex={0}>
        <div class="bracket">
          {rounds.map((round, i) => (
            <div key={round}>
              <h3 class="kicker">{text.rounds[rounds.length - 1 - i]}</h3>
              <ol>
                {matches.filter((match) => match.round === round).map((match, n) => (
                  <li key={n}>
                    <div class="match">
                      <Side match={match} player={match.players[0]} />
                      <Side match={match} player={match.players[1]} />
                    </div>
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </div>
      </div>
    </Section>
  );
}

function Side({ match: { games, over, winner }, player }: { match: BracketMatch; player?: string }) {
  if (!player) return <p class="note">{over ? text.nobody : text.open}</p>;
  const score = ({ result, white }: TournamentGame) => tournament.cross.outcomes[outcomes[result][white === player ? 0 : 1]];
  const is = { through: winner === player, beaten: over && winner !== player, own: player === playerId.value };
  return (
    <p class={Object.entries(is).flatMap(([mark, on]) => (on ? mark : [])).join(' ')}>
      <bdi class="grow">{nameOf(player)}</bdi>
      {is.through && <span class="unseen">{text.through}</span>}
      {games.map((game, i) => (
        <a key={game.number} href={`/table/${game.table}`}>
          {score(game)[0]} <span class="unseen">{text.game(i + 1, score(game)[1], nameOf(player))}</span>
        </a>
      ))}
    </p>
  );
}
