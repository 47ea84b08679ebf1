// The player's engagements, above whatever screen they are on.
import { useState } from 'preact/hooks';
import { path } from '../shell/address';
import { engagements as text } from '../text/engagements';
import { Button } from '../ui/controls';
import { askToNotify, permission } from './alerts';
import { Bar } from './Bar';
import { engagements, type Engagement } from './list';
import { isLive } from './presence';

export { startAlerts } from './alerts';

const mostAtFirst = 3;

const bars = (list: Engagement[]) => list.map((each) => <Bar key={each.address} of={each} />);

/** Correspondence is in no hurry: the opponent's move shows only on the front page, and its own page lists it all. */
function belongsHere(each: Engagement): boolean {
  if (each.address === path.value) return false;
  if (each.kind !== 'game' || isLive(each.game)) return true;
  return path.value === '/' || (Boolean(each.turn) && path.value !== '/play/correspondence');
}

export function Bars({ board }: { board: boolean }) {
  const list = engagements.value.filter(belongsHere);
  return board ? <Floating key={path.value} list={list} /> : <Listed list={list} />;
}

function Listed({ list }: { list: Engagement[] }) {
  const [all, setAll] = useState(false);
  // Three bars fill a small phone, so other screens than the front page give that room only to what cannot wait.
  const shownAtFirst = path.value === '/' ? mostAtFirst : Math.min(Math.max(list.filter(({ pressing }) => pressing).length, 1), mostAtFirst);
  const hidden = all ? 0 : Math.max(list.length - shownAtFirst, 0);
  const mayNotify = permission.value === 'default' && path.value === '/' && list.length > 0;
  return (
    <div class="engagements">
      <div aria-live="polite">{bars(list.slice(0, list.length - hidden))}</div>
      {(hidden > 0 || mayNotify) && (
        <p class="row more-games">
          {mayNotify && <Button class="small" onClick={askToNotify}>{text.notify}</Button>}
          {hidden > 0 && <Button class="small" onClick={() => setAll(true)}>{text.more(hidden)}</Button>}
        </p>
      )}
    </div>
  );
}

/** Beside a board there is room for the most pressing one, over the masthead. A count opens the rest, and then puts all away. */
function Floating({ list }: { list: Engagement[] }) {
  const [all, setAll] = useState(false);
  const [putAway, setPutAway] = useState<string[]>([]);
  const newsOf = ({ address, turn }: Engagement) => `${address} ${Boolean(turn)}`;
  const shown = all ? list : list.filter((each) => each.pressing && !putAway.includes(newsOf(each))).slice(0, 1);
  const whole = shown.length === list.length;
  const sign = whole ? '×' : `+${list.length - shown.length}`;
  const toggle = () => {
    setAll(!whole);
    if (whole) setPutAway(list.map(newsOf));
  };
  return (
    <div class={all ? 'engagements floating all' : 'engagements floating'}>
      <div aria-live="polite">{bars(shown)}</div>
      {list.length > 0 && (
        <button class={list.some(({ turn }) => turn) && !whole ? 'button small primary' : 'button small'} aria-label={`${sign} ${text.elsewhere}`} aria-expanded={whole} onClick={toggle}>
          {sign}
        </button>
      )}
    </div>
  );
}
