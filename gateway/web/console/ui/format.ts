const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = (value: number | bigint) => value.toLocaleString('en');
export const amount = (value: number) => compact.format(value);
export const latency = (seconds: number) => (seconds < 1 ? `${amount(seconds * 1000)} ms` : `${amount(seconds)} s`);
export const size = (bytes: number) => (bytes < 1e9 ? `${amount(bytes / 1e6)} MB` : `${amount(bytes / 1e9)} GB`);

export const clock = (ms: number | bigint) => new Date(Number(ms)).toLocaleTimeString('en-GB');
export const day = (ms: number | bigint) => new Date(Number(ms)).toLocaleDateString('en-GB', { dateStyle: 'medium' });
export const date = (ms: number | bigint) => new Date(Number(ms)).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

const units = [['d', 86_400_000], ['h', 3_600_000], ['min', 60_000], ['s', 1000]] as const;

/** In the largest unit that is exact. */
export function span(ms: number): string {
  const [name, length] = units.find(([, length]) => ms >= length && ms % length === 0) ?? ['ms', 1];
  return `${ms / length} ${name}`;
}

export const shardName = (number: number) => (number === 0 ? 'the directory' : `shard ${number}`);

/** From an enum's name, such as OUTSIDE_HELP. */
export const words = (name = 'unknown') => name.toLowerCase().replaceAll('_', ' ');

export const actorLink = (id: string) => `#actors?${new URLSearchParams({ id }).toString()}`;
