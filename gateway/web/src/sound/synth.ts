// Turns a list of notes into sound. Nothing is recorded, so there is nothing to fetch.

export interface Note {
  /** Noise is filtered to a band about its pitch. */
  wave: OscillatorType | 'noise';
  hz: number;
  /** The pitch at its end, if it slides. */
  toHz?: number;
  /** When it starts and how long it takes to die away, in milliseconds. */
  at?: number;
  ms: number;
  /** From 0 to 1. */
  gain: number;
}

const attack = 0.002;
const silence = 0.001;

function noise(context: BaseAudioContext, seconds: number): AudioBufferSourceNode {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  // The same hiss every time, so that a click is always as loud.
  let seed = 1;
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => (seed = (seed * 16_807) % 0x7fffffff) / 0x40000000 - 1), 0);
  return new AudioBufferSourceNode(context, { buffer });
}

/** Starts the notes now, into `output`. */
export function synthesize(notes: readonly Note[], output: AudioNode): void {
  const { context } = output;
  for (const { wave, hz, toHz = hz, at = 0, ms, gain } of notes) {
    const start = context.currentTime + at / 1000;
    const end = start + ms / 1000;
    const voice = wave === 'noise' ? new BiquadFilterNode(context, { type: 'bandpass', Q: 1.5 }) : new OscillatorNode(context, { type: wave });
    voice.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + attack).exponentialRampToValueAtTime(silence, end);
    voice.connect(envelope).connect(output);

    const source = voice instanceof OscillatorNode ? voice : noise(context, ms / 1000);
    if (source !== voice) source.connect(voice);
    source.start(start);
    source.stop(end);
  }
}
