import type { Page } from 'playwright-core';

export interface Sensed {
  /** The pitch of each note that was started. */
  pitches: number[];
  /** The gain of each sound that was sent to the speakers. */
  volumes: number[];
  spoken: [words: string, language: string][];
  buzzes: number[][];
  /** Each animation that a script began, as its name and its square. */
  animations: string[];
}

/** Notes what a page does that leaves no mark on it, and lets it do so. */
export const listener = `{
  const sensed = (window.sensed = { pitches: [], volumes: [], spoken: [], buzzes: [], animations: [] });
  const overhear = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...values) {
      note(this, ...values);
      return original.apply(this, values);
    };
  };
  overhear(AudioParam.prototype, 'setValueAtTime', (_, value) => value > 1 && sensed.pitches.push(value));
  overhear(AudioNode.prototype, 'connect', (node, to) => to instanceof AudioDestinationNode && sensed.volumes.push(node.gain.value));
  overhear(SpeechSynthesis.prototype, 'speak', (_, { text, lang }) => sensed.spoken.push([text, lang]));
  overhear(Navigator.prototype, 'vibrate', (_, pattern) => sensed.buzzes.push(pattern));
  overhear(Element.prototype, 'animate', (element, _, { id }) => sensed.animations.push(id + ' ' + element.closest('.square').dataset.square));
}`;

/** What a page that runs `listener` has done since it was last asked. */
export const sensed = (page: Page) => page.evaluate<Sensed>('Object.fromEntries(Object.entries(window.sensed).map(([name, list]) => [name, list.splice(0)]))');
