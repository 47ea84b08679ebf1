import type { Replayed } from '@protocol/rules';
import type { Table } from '@protocol/table';
import { useEffect, useState } from 'preact/hooks';
import { server } from '../../state/session';
import { attempt } from '../../state/toasts';
import { useKept } from '../../ui/useKept';

/**
 * Looking back through a game: how many plies are shown, that position unless it is the latest, and how to show another.
 * One who is `playing` is brought back to the game by each new move.
 */
export function useEarlier({ setup, plies }: Pick<Table, 'setup' | 'plies'>, playing = false): [number, Replayed | undefined, (count: number) => void] {
  const [wanted, setWanted] = useKept<number | undefined>('earlier', undefined);
  const [replayed, setReplayed] = useState<Replayed>();
  useEffect(() => {
    if (wanted === undefined) return setReplayed(undefined);
    let current = true;
    void attempt(async () => {
      const actions = plies.slice(0, wanted).map(({ action }) => action);
      const answer = await server().ask('replay', { variant: setup?.variant, fen: setup?.fen, noCrown: setup?.noCrown, actions }, 'replayed');
      if (current) setReplayed(answer);
    });
    return () => void (current = false);
  }, [wanted]);
  useEffect(() => {
    if (playing) setWanted(undefined);
  }, [plies.length]);
  return [wanted ?? plies.length, wanted === undefined ? undefined : replayed, (count) => setWanted(count < plies.length ? count : undefined)];
}
