// A table before its game: the code or link, the seats, and the host's controls.
import { Code } from '@protocol/error';
import { Level, type Table } from '@protocol/table';
import { useEffect } from 'preact/hooks';
import { PieceIcon } from '../../board/Piece';
import { seatName, termsName, variantName } from '../../games/describe';
import { variantIds, variantOf } from '../../games/variants';
import { go } from '../../shell/address';
import type { Fields } from '@rookery/client';
import { useNow } from '../../state/hooks';
import { playerId, server } from '../../state/session';
import { attempt } from '../../state/toasts';
import { board } from '../../text/board';
import { engagements } from '../../text/engagements';
import { games } from '../../text/games';
import { setup as setupText } from '../../text/setup';
import { table as tableText } from '../../text/table';
import { Button, CopyButton, Switch } from '../../ui/controls';
import { Page, Section } from '../../ui/Page';
import { useKept } from '../../ui/useKept';
import { levels, MoveTimerChoice, VariantChoice } from '../play/choices';

const text = tableText.waiting;
const wording = { [Code.FULL]: text.taken, [Code.STARTED]: text.taken };

export function WaitingRoom({ table, asOf }: { table: Table; asOf: number }) {
  const { id, code, host } = table;
  const fillMs = table.seats.length > 2 ? (table.state?.clock?.moveMs ?? 0) : 0;
  const now = useNow(fillMs && 500);
  const hosting = host === playerId.value;
  const seated = table.seats.some(({ player }) => player === playerId.value);
  const open = table.seats.some(({ player, computer }) => !player && !computer);
  const link = `${location.origin}/table/${id}`;
  const leave = async () => {
    await server().call('leaveTable', { table: id });
    go('/');
  };
  const queue = async () => go(`/table/${(await server().ask('quickTable', { setup: table.setup }, 'seated')).table}`, { replace: true });
  const lead = () => {
    if (!seated && !host) return engagements.unseated;
    if (fillMs) return text.filling(Math.max(Math.ceil((asOf + fillMs - now) / 1000), 0));
    if (!seated && open) return text.invited;
    if (code) return hosting ? text.codeLead : text.forHost;
    return text.forPlayers;
  };
  return (
    <Page title={variantName(table.setup?.variant)} kicker={`${text.kicker} · ${termsName(table.setup)}`} lead={lead()} narrow>
      {code && (
        <output class="table-code" aria-label={text.code}>
          {code}
        </output>
      )}
      {host && seated && (
        <div class="row join">
          <label class="field table-link">
            <span>{text.link}</span>
            <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </label>
          <CopyButton text={link}>{text.copyLink}</CopyButton>
        </div>
      )}
      <Seats table={table} hosting={hosting} />
      {hosting && code && <HostControls table={table} />}
      <div class="row">
        {!seated && open && host && (
          <Button class="primary" wording={wording} onClick={() => server().call('joinTable', { table: id })}>
            {text.join}
          </Button>
        )}
        {!seated && !host && (
          <Button class="primary" onClick={queue}>
            {text.join}
          </Button>
        )}
        {hosting && code && (
          <Button class="primary" onClick={() => server().call('startTable', { table: id, fill: { level: Level.TRICKY } })}>
            {text.start}
          </Button>
        )}
        {seated && <Button onClick={leave}>{hosting ? text.close : text.leave}</Button>}
      </div>
      {hosting && code && open && <p class="note">{text.fill}</p>}
    </Page>
  );
}

const arrange = (fields: Fields<'arrangeTable'>) => void attempt(() => server().call('arrangeTable', fields), wording);

function Seats({ table, hosting }: { table: Table; hosting: boolean }) {
  const { armies } = variantOf(table.setup?.variant);
  const sides = table.board?.sides ?? [];
  const own = table.seats.findIndex(({ player }) => player === playerId.value);
  return (
    <Section title={text.seats}>
      <ul class="list seats">
        {table.seats.map((seat, i) => {
          const army = armies[i] ?? 'white';
          const partner = i !== own && sides[i] === sides[own];
          return (
            <li key={i}>
              {/* Other tables may yet deal their seats by lot. */}
              {table.code && <PieceIcon kind="K" army={army} />}
              <span class="grow">
                <bdi>{seatName(seat)}</bdi> {table.code && <small>{[board.armies[army], partner && text.partner].filter(Boolean).join(' · ')}</small>}
              </span>
              {seat.player && seat.player === table.host && <span class="tag">{text.host}</span>}
              {!seat.player && !seat.computer && armies.length > 2 && table.code && (
                <Button class="small" wording={wording} onClick={() => server().call('joinTable', { table: table.id, seat: i })}>
                  {text.sit}
                </Button>
              )}
              {hosting && table.code && !seat.player && (
                <span class="field">
                  <select
                    aria-label={text.giveTo(board.armies[army])}
                    value={seat.computer?.level ?? Level.UNSPECIFIED}
                    onChange={(event) => arrange({ table: table.id, computers: { [i]: { level: Number(event.currentTarget.value) } } })}
                  >
                    {[Level.UNSPECIFIED, ...levels].map((level) => (
                      <option key={level} value={level}>
                        {games.levels[level]}
                      </option>
                    ))}
                  </select>
                </span>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function HostControls({ table }: { table: Table }) {
  const { variant = '', time } = table.setup ?? {};
  const { family, armies, points } = variantOf(variant);
  // Pairs has no crown to switch off, so the choice waits here for the next variant that does.
  const [lastChoice, keepChoice] = useKept('noCrown', false);
  const noCrown = points ? Boolean(table.setup?.noCrown) : lastChoice;
  useEffect(() => keepChoice(noCrown), [noCrown]);
  const among = variantIds.filter((id) => variantOf(id).family === family && variantOf(id).armies.length === armies.length);
  const changed = (change: { variant?: string; time?: { moveMs: number }; noCrown?: boolean }) => {
    const setup = { variant, time: family === 'chesstalt' ? undefined : time, noCrown, ...change };
    return { table: table.id, setup: { ...setup, noCrown: setup.noCrown && variantOf(setup.variant).points } };
  };
  return (
    <Section title={text.settings}>
      {among.length > 1 && <VariantChoice among={among} value={variant} onChange={(id) => arrange(changed({ variant: id }))} />}
      {(family === 'four' || family === 'wild') && <MoveTimerChoice value={time?.moveMs ?? 0} onChange={(moveMs) => arrange(changed({ time: { moveMs } }))} />}
      {points && <Switch label={setupText.crown} note={setupText.crownNote} checked={!noCrown} onChange={(on) => server().call('arrangeTable', changed({ noCrown: !on }))} />}
    </Section>
  );
}
