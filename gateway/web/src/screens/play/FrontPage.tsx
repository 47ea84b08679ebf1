import { useState } from 'preact/hooks';
import { PieceIcon } from '../../board/Piece';
import { timeName } from '../../games/describe';
import { defaultClock, presets, speedOf } from '../../games/time';
import type { Family } from '../../games/variants';
import { recall, remember } from '../../state/device';
import { isAccount } from '../../state/session';
import { common } from '../../text/common';
import { games } from '../../text/games';
import { play as text } from '../../text/play';
import { shell } from '../../text/shell';
import { Button, Switch } from '../../ui/controls';
import { Section, useTitle } from '../../ui/Page';
import { BotsOnline } from './BotsOnline';
import { JoinByCode } from './JoinByCode';
import { pairingWording, seek } from './seek';
import { StartDiagram } from './StartDiagram';
import { TopTen } from './TopTen';

const links: [keyof typeof text.links, address: string, piece: string][] = [
  ['computer', '/play/computer', 'R'],
  ['friend', '/play/friend', 'N'],
  ['players', '/play/players', 'P'],
  ['correspondence', '/play/correspondence', 'B'],
  ['tournaments', '/tournaments', 'K'],
  ['turbo', '/turbo', 'Q'],
  ['practice', '/turbo/practice', 'P'],
];
const shown: [Family, variant: string][] = [['four', 'four'], ['wild', 'wild'], ['chesstalt', 'duel-chaos'], ['chess', 'standard']];

export function FrontPage() {
  useTitle(shell.tabs.play);
  return (
    <div class="front">
      <QuickPairing />
      <Section title={text.ways}>
        <ul class="index">
          {links.map(([name, address, piece], i) => (
            <li key={name}>
              <a href={address}>
                <PieceIcon kind={piece} army={i % 2 ? 'white' : 'black'} />
                <b>{text.links[name][0]}</b> <small>{text.links[name][1]}</small>
              </a>
            </li>
          ))}
        </ul>
      </Section>
      <div class="stack">
        <Section title={text.code.title}>
          <JoinByCode />
        </Section>
        <BotsOnline />
        <TopTen />
      </div>
      <Section title={text.variants}>
        <div class="games-pages">
          {shown.map(([family, variant]) => (
            <a key={family} href={`/play/games/${variant}`}>
              <h3>{games.families[family]}</h3>
              <StartDiagram variant={variant} />
              <p class="note">{text.families[family]}</p>
            </a>
          ))}
        </div>
      </Section>
    </div>
  );
}

function QuickPairing() {
  const [casual, setCasual] = useState(recall('casual') === 'yes');
  const rated = isAccount.value && !casual;
  const choose = (wantsRated: boolean) => {
    remember('casual', wantsRated ? '' : 'yes');
    setCasual(!wantsRated);
  };
  return (
    <section class="stack">
      <div class="headline">
        <p class="kicker">{text.quick}</p>
        <h1>{text.headline}</h1>
        <p class="lead">{text.quickLead}</p>
      </div>
      <div class="clocks">
        {presets.map((time, i) => (
          <Button key={i} class={time === defaultClock ? 'primary' : ''} wording={pairingWording()} onClick={() => seek('standard', time, rated)}>
            <b>{timeName(time)}</b> {common.speeds[speedOf(time)]}
          </Button>
        ))}
        <a class="button" href="/play/online">
          {text.otherPairing}
        </a>
      </div>
      <Switch label={common.rated} checked={rated} disabled={!isAccount.value} note={isAccount.value ? undefined : text.ratedNeedsAccount} onChange={choose} />
    </section>
  );
}
