import { fromJsonString } from '@bufbuild/protobuf';
import { Code } from '@protocol/error';
import { ReplySchema } from '@protocol/protocol';
import { PgnFault, type PgnGames, type Review } from '@protocol/review';
import { useEffect, useState } from 'preact/hooks';
import { ready } from '../../device/state';
import { Refusal } from '@rookery/client';
import type { Loaded } from '../../state/hooks';
import { server } from '../../state/session';
import { explain, type Wording } from '../../state/toasts';
import { review as text } from '../../text/review';

const pollMs = 800;
const maxRequestFile = 16_000;
const maxFile = 1 << 20;

export const isImported = (id: string) => id.startsWith('pgn-');

export const refused: Wording = {
  [Code.NOT_FOUND]: text.refused.missing,
  [Code.STARTED]: text.refused.unfinished,
  [Code.FINISHED]: text.refused.unfinished,
  [Code.INVALID]: text.refused.length,
  [Code.NOT_OFFERED]: text.pgn.faults[PgnFault.VARIANT],
  [Code.LIMIT_REACHED]: text.refused.daily,
  [Code.FULL]: text.refused.pending,
};

/** The games of a file. Its bytes go as they are, and are decoded where they are read. */
export async function readPgn(blob: Blob, form: { encoding: string; letters: string }): Promise<PgnGames> {
  if (blob.size > maxFile) throw new Refusal(Code.TOO_LARGE, 'a file may have 1 MiB');
  if (ready.value || blob.size <= maxRequestFile) return server().ask('readPgn', { ...form, file: new Uint8Array(await blob.arrayBuffer()) }, 'pgnGames');
  const response = await fetch(`/pgn?${new URLSearchParams(form).toString()}`, { method: 'POST', body: blob });
  const { result } = fromJsonString(ReplySchema, await response.text(), { ignoreUnknownFields: true });
  if (result.case === 'pgnGames') return result.value;
  throw result.case === 'error' ? new Refusal(result.value.code, result.value.message) : new Error(`/pgn answered ${response.status}`);
}

async function getOrStart(id: string): Promise<Review> {
  const get = () => server().ask('getReview', { id }, 'review');
  try {
    return await get();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== Code.NOT_FOUND || isImported(id)) throw error;
    await server().call('startReview', { source: { case: 'played', value: id } });
    return get();
  }
}

/** Follows a review until it is complete, and starts it if it is of a table and there is none. */
export function useReview(id: string): Loaded<Review> {
  const [state, setState] = useState<{ id?: string; value?: Review; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const poll = () =>
      void getOrStart(id).then(
        (value) => {
          if (!wanted) return;
          setState({ id, value });
          if (!value.complete) timer = window.setTimeout(poll, pollMs);
        },
        (error: unknown) => wanted && setState({ id, error: explain(error, refused) }),
      );
    poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id, round]);
  return { ...(state.id === id && state), reload: () => setRound((n) => n + 1) };
}
