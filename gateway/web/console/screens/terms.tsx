// An event's terms: in words, as a form, and back from that form.
import { create } from '@bufbuild/protobuf';
import { useState } from 'preact/hooks';
import { TurboTermsSchema, type TurboTerms } from '@admin/turbo';
import { TournamentFormat, TournamentTermsSchema, type TournamentTerms } from '@protocol/tournament';
import { Field, NumberField, Select } from '../ui/controls';
import { count, span } from '../ui/format';

export const minuteMs = 60_000;
export const numberIn = (form: FormData, name: string, unit = 1) => Math.round(Number(form.get(name)) * unit);

const price = (tokens: number | bigint) => (tokens ? `${count(tokens)} tokens` : 'free');

export function describeTournament({ format, size, lengthMs, rounds, fee }: TournamentTerms = create(TournamentTermsSchema)): string {
  return `${format === TournamentFormat.ARENA ? span(lengthMs) : format === TournamentFormat.SWISS ? `${rounds} rounds` : `${size} players`}, ${price(fee)}`;
}

export const describeTurbo = ({ durationMs = 0, windowMs = 0, entry = 0 } = {}) => `${span(durationMs)}, ${span(windowMs)} a vote, ${price(entry)}`;

const formats = [TournamentFormat.ARENA, TournamentFormat.SWISS, TournamentFormat.SIT_AND_GO];

function Timing({ recurring }: { recurring: boolean }) {
  if (!recurring) return <NumberField label="Starts in (min)" name="starts" start={10} />;
  return (
    <>
      <NumberField label="Every (min)" name="every" start={60} />
      <NumberField label="Offset from Monday 00:00 UTC (min)" name="offset" start={0} />
    </>
  );
}

export function TournamentFields({ recurring = false }) {
  const [format, setFormat] = useState(formats[0]);
  return (
    <div class="fields">
      <Select label="Format" name="format" options={['Arena', 'Swiss', 'Sit & Go']} onChange={(i) => setFormat(formats[i])} />
      <Field label="Name (optional)" name="name" />
      <NumberField label="Clock (min)" name="base" start={5} step={0.25} />
      <NumberField label="Increment (s)" name="increment" start={0} />
      {format === TournamentFormat.ARENA && <NumberField label="Length (min)" name="length" start={30} />}
      {format === TournamentFormat.SWISS && <NumberField label="Rounds" name="rounds" start={5} />}
      {format === TournamentFormat.SIT_AND_GO && <NumberField label="Players (4 or 8)" name="size" start={4} />}
      <NumberField label="Fee (tokens)" name="fee" start={0} />
      {format !== TournamentFormat.SWISS && <Select label="Game" name="variant" options={['Chess', 'Chess960']} />}
      {format !== TournamentFormat.SIT_AND_GO && <Timing recurring={recurring} />}
    </div>
  );
}

export const tournamentIn = (form: FormData): TournamentTerms =>
  create(TournamentTermsSchema, {
    name: form.get('name') as string,
    format: formats[numberIn(form, 'format')],
    setup: { variant: numberIn(form, 'variant') ? 'chess960' : 'standard', time: { baseMs: numberIn(form, 'base', minuteMs), incrementMs: numberIn(form, 'increment', 1000) } },
    fee: BigInt(numberIn(form, 'fee')),
    size: numberIn(form, 'size'),
    lengthMs: numberIn(form, 'length', minuteMs),
    rounds: numberIn(form, 'rounds'),
  });

export function TurboFields({ recurring = false }) {
  return (
    <div class="fields">
      <Select label="Kind" name="marathon" options={['Event', 'Marathon']} />
      <NumberField label="Length (min)" name="length" start={5} />
      <NumberField label="Time to vote (s)" name="window" start={5} step={0.1} />
      <NumberField label="Entry (tokens)" name="entry" start={0} />
      <Timing recurring={recurring} />
    </div>
  );
}

export const turboIn = (form: FormData): TurboTerms =>
  create(TurboTermsSchema, {
    marathon: numberIn(form, 'marathon') === 1,
    durationMs: numberIn(form, 'length', minuteMs),
    windowMs: numberIn(form, 'window', 1000),
    entry: numberIn(form, 'entry'),
  });
