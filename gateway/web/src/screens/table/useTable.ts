import { Code } from '@protocol/error';
import type { Private, Said, Table } from '@protocol/table';
import { tableAfter } from '@rookery/client';
import { useEffect, useState } from 'preact/hooks';
import { server } from '../../state/session';
import { explain } from '../../state/toasts';
import { table as text } from '../../text/table';
import { pacer } from './pace';

export interface Followed {
  table?: Table;
  /** When the table's times left were true, on the server's clock. */
  asOf: number;
  own?: Private;
  /** What each seat has just said. */
  said: Record<number, Said | undefined>;
  /** Why the table cannot be watched, as a sentence. */
  error?: string;
}

/** The table after one update, and whether that was a computer's move. */
interface Drawing {
  shows: Pick<Followed, 'table' | 'asOf'>;
  automatic: boolean;
}

const saidMs = 5000;

export function useTable(id: string): Followed {
  const [followed, set] = useState<Followed>({ asOf: 0, said: {} });
  useEffect(() => {
    let latest: Table | undefined;
    const pace = pacer<Drawing>(
      ({ automatic }) => automatic,
      (due) => set((was) => ({ ...was, ...due.at(-1)?.shows })),
    );
    const stop = server().watch(`table/${id}`, {
      update(update) {
        latest = tableAfter(latest, update);
        const ply = update.body.case === 'moved' ? update.body.value.ply : undefined;
        // In chess the computer never moves twice running, and waiting would cost time on the clock.
        const automatic = Boolean(ply && !ply.san && (ply.proxy || latest?.seats[ply.seat]?.computer));
        pace.add({ automatic, shows: { table: latest, asOf: Number(update.timeMs) } });
      },
      notice({ body }) {
        if (body.case === 'private') set((was) => ({ ...was, own: body.value }));
        if (body.case !== 'said') return;
        const { seat } = body.value;
        set((was) => ({ ...was, said: { ...was.said, [seat]: body.value } }));
        setTimeout(() => set((was) => (was.said[seat] === body.value ? { ...was, said: { ...was.said, [seat]: undefined } } : was)), saidMs);
      },
      ended: (why) => set((was) => ({ ...was, error: explain(why, { [Code.NOT_FOUND]: text.gone, [Code.INVALID]: text.gone }) })),
    });
    return () => {
      stop();
      pace.stop();
    };
  }, [id]);
  return followed;
}
