import { Board } from '../../board/Board';
import { fromFen } from '../../board/fen';
import { Readiness } from '../../device/Readiness';
import { speak } from '../../feedback/tell';
import { moveFromSan } from '../../games/move';
import { say, write } from '../../games/notation';
import { playIntro } from '../../intro/Intro';
import { languages } from '../../language/languages';
import { moveSoundOf, moveSounds, type MoveSound } from '../../sound/effects';
import { audition } from '../../sound/speaker';
import { changeSettings, settings } from '../../state/session';
import { attempt } from '../../state/toasts';
import { settings as text } from '../../text/settings';
import { Button, Choice, Slider, Switch } from '../../ui/controls';
import { Section } from '../../ui/Page';
import { Sheet } from './Sheet';

const sample = fromFen('r1bqk1nr/pppp1Bpp/2n5/2b1p3/4P3/5N2/PPPP1PPP/RNBQK2R');
const sampleMove = moveFromSan('g1f3', 'Nf3');

const tongues = [{ value: 'auto', label: text.automatic }, ...Object.entries(languages).map(([value, name]) => ({ value, label: <span lang={value}>{name}</span> }))];
const notations = Object.entries(text.notations).map(([value, label]) => ({ value, label, note: write(sampleMove, value) }));
const sounds = (Object.keys(moveSounds) as MoveSound[]).map((value) => ({ value, label: text.moveSounds[value] }));

const choose = (name: 'language' | 'notation' | 'moveSound') => (value: string) => void attempt(() => changeSettings({ [name]: value }));

function Toggle({ name, onEnabled }: { name: keyof typeof text.switches; onEnabled?: () => void }) {
  const [label, note] = text.switches[name];
  const change = (on: boolean) => {
    if (on) onEnabled?.();
    return changeSettings({ [name]: on });
  };
  return <Switch label={label} note={note} checked={settings.value[name]} onChange={change} />;
}

function Sound() {
  const chosen = moveSoundOf(settings.value.moveSound);
  const setVolume = (volume: number) => {
    audition(moveSounds[chosen], volume);
    return changeSettings({ volume });
  };
  return (
    <Section title={text.sound}>
      <Toggle name="sound" />
      <Slider label={text.volume} value={settings.value.volume ?? 0} say={text.loudness} onChange={setVolume} />
      <Choice class="cards short" label={text.moveSound} options={sounds} value={chosen} onChange={choose('moveSound')} onTap={(name) => audition(moveSounds[name])} />
      <Toggle name="introMusic" />
      <Button onClick={playIntro}>{text.playIntro}</Button>
    </Section>
  );
}

export default function Settings() {
  const { language = 'auto', notation = 'figurine' } = settings.value;
  return (
    <Sheet title={text.title} wide>
      {() => (
        <div class="columns">
          <div class="page">
            <div class="stack">
              <Choice class="cards short" label={text.language} options={tongues} value={language} onChange={choose('language')} />
              <p class="note">{text.languageNote}</p>
            </div>
            <Section title={text.privacy}>
              <Toggle name="showOnline" />
              <Toggle name="acceptChallenges" />
              <Toggle name="quickChat" />
            </Section>
            <Sound />
          </div>
          <Section title={text.board}>
            <Board diagram={sample} last="c4f7" checked={[1]} label={text.preview} />
            <Toggle name="coordinates" />
            <Toggle name="highContrast" />
            <Toggle name="largerPieces" />
            <Choice label={text.notation} options={notations} value={notation} onChange={choose('notation')} />
          </Section>
          <div class="page">
            <Section title={text.accessibility}>
              <Toggle name="flashMove" />
              <Toggle name="vibrate" />
              <Toggle name="blueOrange" />
              <Toggle name="lessMotion" />
              <Toggle name="captions" />
              <Toggle name="speakMoves" onEnabled={() => speak(say({ ...sampleMove, threat: 'check' }))} />
              <Toggle name="focusMode" />
            </Section>
            <Readiness />
          </div>
        </div>
      )}
    </Sheet>
  );
}
