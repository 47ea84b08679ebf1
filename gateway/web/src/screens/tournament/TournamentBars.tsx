// What follows an entrant from screen to screen.
import { effect } from '@preact/signals';
import type { Me } from '@protocol/player';
import { TournamentFormat, type TournamentPrompt } from '@protocol/tournament';
import { loadLaterWords } from '../../language/load';
import { go, path } from '../../shell/address';
import { useLoad, useNow } from '../../state/hooks';
import { me } from '../../state/session';
import { events as text } from '../../text/events';
import { Countdown } from '../../ui/Countdown';

const promptsOf = (player?: Me): TournamentPrompt[] => player?.prompts.flatMap(({ tournament }) => tournament ?? []) ?? [];

/** Opens each game that a tournament gives the player, and the knockout that their queue has become. */
export function followTournaments(): void {
  let before: Me | undefined;
  effect(() => {
    const [was, now] = [before, (before = me.value)];
    if (!was || !now) return;
    const game = now.running.find(({ table, tournament }) => tournament && !was.running.some((other) => other.table === table));
    if (game) return go(`/table/${game.table}`);
    const known = promptsOf(was).map(({ tournament }) => tournament);
    const knockout = promptsOf(now).find(({ tournament, terms, queue }) => terms?.format === TournamentFormat.SIT_AND_GO && !queue && !known.includes(tournament));
    if (knockout && path.peek().startsWith('/tournament/')) go(`/tournament/${knockout.tournament}`, { replace: true });
  });
}

/** The words of tournaments are too many for the first screen, so a name is as the server gave it until they have come. */
function EventName({ name }: { name?: string }) {
  const { value } = useLoad(() => loadLaterWords().then(() => import('./describe')), []);
  return <bdi>{value?.eventName(name) ?? name}</bdi>;
}

export function TournamentBars() {
  const elsewhere = promptsOf(me.value).filter(({ tournament }) => path.value !== `/tournament/${tournament}`);
  const now = useNow(elsewhere.length > 0 ? 1000 : 0);
  return (
    <>
      {elsewhere.map(({ tournament, terms, startsMs, queue }) => (
        <a key={tournament} class="bar" href={`/tournament/${tournament}`}>
          <p>
            <b class="kicker">{text.yourTournament}</b> <EventName name={terms?.name} />
            {queue && <> · {text.inQueue}</>}
            {now < startsMs && <> · <Countdown to={startsMs} say={text.startsIn} /></>}
          </p>
          <span class="button small">{text.open}</span>
        </a>
      ))}
    </>
  );
}
