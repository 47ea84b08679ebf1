import { ReportReason } from '@protocol/player';
import { useState } from 'preact/hooks';
import { nameOf } from '../state/profiles';
import { playerId, server } from '../state/session';
import { toast } from '../state/toasts';
import { fairPlay as text } from '../text/fairplay';
import { Choice, Form } from './controls';
import { Dialog } from './Dialog';
import { SiteNote } from './SiteNote';

const reasons = [ReportReason.OUTSIDE_HELP, ReportReason.SEVERAL_ACCOUNTS, ReportReason.ABUSE] as const;

/** A flag beside another player's name, to report or block them. `place` is the stream where they were met. */
export function ReportButton({ player, place, onBlocked }: { player: string; place?: string; onBlocked?: () => void }) {
  const [open, setOpen] = useState(false);
  const [reason, setReason] = useState(ReportReason.UNSPECIFIED);
  if (player === playerId.value) return null;
  const title = text.open(nameOf(player));
  const report = async () => {
    await server().call('report', { player, reason, place });
    setOpen(false);
    toast(text.reported);
  };
  const block = async () => {
    await server().call('block', { player });
    setOpen(false);
    toast(text.blocked(nameOf(player)));
    onBlocked?.();
  };
  return (
    <>
      <button type="button" class="button quiet" aria-label={title} title={title} onClick={() => setOpen(true)}>
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M6 21V4h12l-3 4.5 3 4.5H6" />
        </svg>
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Form submit={text.report} onSubmit={report} disabled={!reason}>
            <Choice class="lines" label={text.reason} value={reason} onChange={setReason} options={reasons.map((value) => ({ value, label: text.reasons[value] }))} />
          </Form>
          <Form submit={text.block} onSubmit={block}>
            <p class="note">{text.blockEffect}</p>
          </Form>
          <SiteNote to="safety">{text.unsafe}</SiteNote>
        </Dialog>
      )}
    </>
  );
}
