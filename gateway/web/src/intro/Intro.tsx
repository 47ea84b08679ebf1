import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { PieceIcon } from '../board/Piece';
import { path } from '../shell/address';
import { audition, mayStartSound } from '../sound/speaker';
import { recall, remember } from '../state/device';
import { changeSettings, me, settings } from '../state/session';
import { intro as text } from '../text/intro';
import { Nameplate } from '../shell/site';
import { shell } from '../text/shell';
import { Button, Switch } from '../ui/controls';
import { tune } from './tune';

const lengthMs = 5000;
const restMs = 20 * 3_600_000;

/** The address over which the intro is playing. Being taken elsewhere, as to a game, ends it. */
const over = signal<string | undefined>(undefined);

export const playIntro = (): void => void (over.value = path.peek());
const end = () => void (over.value = undefined);

/** Plays the intro to someone who arrives at the front page, about once a day. A link to anything else goes straight there. */
export function greet(): void {
  if (path.peek() !== '/' || Date.now() < Date.parse(recall('intro-due'))) return;
  // A device that cannot remember would get it every time.
  if (remember('intro-due', new Date(Date.now() + restMs).toISOString())) playIntro();
}

export function Intro() {
  useEffect(() => end, [path.value]);
  return over.value === path.value ? <Playing /> : null;
}

function Playing() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [take, setTake] = useState(0);
  // Whether there is to be music or motion is not known until the settings have come.
  const known = Boolean(me.value);
  const { sound, introMusic } = settings.value;
  const music = sound && introMusic;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => (music ? audition(tune) : undefined), [music, take]);
  useEffect(() => {
    const timer = setTimeout(end, lengthMs);
    return () => clearTimeout(timer);
  }, [known, music, take]);

  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} class="intro" aria-label={text.name} onClose={end}>
      <div key={`${take} ${music}`} class={known ? 'overture rolling' : 'overture'}>
        <div class="parade">
          {[...'RNBQKBNR'].map((kind, i) => (
            <span key={i} style={{ '--beat': i }}>
              <PieceIcon kind={kind} army={i % 2 ? 'black' : 'white'} />
            </span>
          ))}
        </div>
        <p class="nameplate">
          <Nameplate />
        </p>
        <p class="lead">{shell.motto}</p>
      </div>
      <div class="row">
        <Button class="primary" onClick={close}>
          {text.skip}
        </Button>
        {music && !mayStartSound() && <Button onClick={() => setTake(take + 1)}>{text.listen}</Button>}
        {sound && <Switch label={text.music} checked={introMusic} onChange={(on) => changeSettings({ introMusic: on })} />}
      </div>
    </dialog>
  );
}
