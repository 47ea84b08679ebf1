// The choices that the ways of starting a game have in common.
import { Level, Speed } from '@protocol/table';
import { useState } from 'preact/hooks';
import { timeName, variantName } from '../../games/describe';
import { clock, daysPerMove, moveTimersMs, presets, speedOf, type Time } from '../../games/time';
import { variantOf, type VariantId } from '../../games/variants';
import { isAccount } from '../../state/session';
import { board } from '../../text/board';
import { common } from '../../text/common';
import { games } from '../../text/games';
import { guide } from '../../text/guide';
import { play } from '../../text/play';
import { setup as text } from '../../text/setup';
import { Choice, Field, Switch } from '../../ui/controls';

interface Chosen<T> {
  value: T;
  onChange: (value: T) => void;
}

export const chessVariants: VariantId[] = ['standard', 'chess960'];
export const levels = [Level.EASY, Level.TRICKY, Level.SHARP];

export function VariantChoice({ among = chessVariants, ...chosen }: Chosen<string> & { among?: VariantId[] }) {
  const options = among.map((id) => ({ value: id, label: variantName(id), note: play.blurbs[id] }));
  return <Choice class="cards pairs" label={text.game} options={options} {...chosen} />;
}

export function GuideLink({ variant }: { variant: string }) {
  return (
    <a class="button" href={`/guide/${variant === 'chess960' ? variant : variantOf(variant).family}`}>
      {guide.howToPlay}
    </a>
  );
}

export function LevelChoice(chosen: Chosen<Level>) {
  return <Choice label={text.level} options={levels.map((value) => ({ value, label: games.levels[value] }))} {...chosen} />;
}

/** A seat, or with none one by lot. */
export function SideChoice({ variant, byLot = true, ...chosen }: Chosen<number | undefined> & { variant: string; byLot?: boolean }) {
  const seats = variantOf(variant).armies.map((army, seat) => ({ value: seat, label: board.armies[army] }));
  return <Choice label={text.side} options={byLot ? [...seats, { value: undefined, label: text.random }] : seats} {...chosen} />;
}

export function MoveTimerChoice(chosen: Chosen<number>) {
  return <Choice label={text.moveTimer} options={moveTimersMs.map((value) => ({ value, label: value ? text.seconds(value / 1000) : text.noTimer }))} {...chosen} />;
}

export function DaysChoice(chosen: Chosen<number>) {
  return <Choice label={text.days} options={daysPerMove.map((value) => ({ value, label: value }))} {...chosen} />;
}

export const canBeRated = (variant: string, time?: Time) => isAccount.value && variant === 'standard' && speedOf(time ?? {}) !== Speed.UNSPECIFIED;

export function RatedSwitch({ possible, value, onChange }: Chosen<boolean> & { possible: boolean }) {
  const why = isAccount.value ? play.ratedOnlyStandard : play.ratedNeedsAccount;
  return <Switch label={common.rated} checked={possible && value} disabled={!possible} note={possible ? undefined : why} onChange={onChange} />;
}

const longestMinutes = 180;
const longestIncrement = 180;
const noClock: Time = {};
const byPost: Time = { days: 3 };

function readClock(minutes: string, seconds: string): Time | undefined {
  const [base, increment] = [Number(minutes.replace(',', '.')), Number(seconds)];
  const fits = base * 60 >= 1 && base <= longestMinutes && Number.isInteger(increment) && increment >= 0 && increment <= longestIncrement;
  return fits ? clock(base, increment) : undefined;
}

/** A chess time control. It is undefined while a custom one cannot be read. */
export function ClockChoice({ value, onChange, custom, days, timed }: Chosen<Time | undefined> & { custom?: boolean; days?: boolean; timed?: boolean }) {
  const [typed, setTyped] = useState<{ minutes: string; seconds: string }>();
  const type = (next: { minutes: string; seconds: string }) => {
    setTyped(next);
    onChange(readClock(next.minutes, next.seconds));
  };
  const choose = (time: Time | 'custom') => {
    if (time === 'custom') return type({ minutes: '7', seconds: '3' });
    setTyped(undefined);
    onChange(time);
  };
  const options = [
    ...presets.map((time) => ({ value: time, label: timeName(time), note: common.speeds[speedOf(time)] })),
    ...(timed ? [] : [{ value: noClock, label: games.noClock }]),
    ...(days ? [{ value: byPost, label: text.days }] : []),
    ...(custom ? [{ value: 'custom' as const, label: text.custom }] : []),
  ];
  const chosen = value?.days ? byPost : (presets.find((time) => timeName(time) === timeName(value)) ?? noClock);
  return (
    <>
      <Choice<Time | 'custom'> class="cards times" label={text.time} options={options} value={typed ? 'custom' : chosen} onChange={choose} />
      {value?.days && <DaysChoice value={value.days} onChange={(n) => onChange({ days: n })} />}
      {typed && (
        <div class="spread">
          <Field label={text.minutes} inputMode="decimal" value={typed.minutes} onInput={(minutes) => type({ ...typed, minutes })} />
          <Field label={text.increment} inputMode="numeric" value={typed.seconds} onInput={(seconds) => type({ ...typed, seconds })} />
        </div>
      )}
      {!value && (
        <p class="refusal" role="alert">
          {text.badClock}
        </p>
      )}
    </>
  );
}
