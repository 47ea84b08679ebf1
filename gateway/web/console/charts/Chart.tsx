import { keptMs, sampleMs, samples } from '../api/metrics';
import type { Sample } from './sample';

export interface Series {
  name: string;
  /** The class that colours it. */
  colour: string;
  read: (sample: Sample) => number | undefined;
}

const [width, height, left, top, bottom] = [400, 150, 52, 8, 130];
const minuteMs = 60_000;

/** The least of 1, 2 and 5 times a power of ten that is not below a value. */
function ceiling(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

export function Chart({ title, series, format }: { title: string; series: Series[]; format: (value: number) => string }) {
  const all = samples.value;
  const end = all.at(-1)?.time ?? 0;
  const minutes = Math.max(1, Math.ceil(Math.min(keptMs, end - (all[0]?.time ?? 0)) / minuteMs));
  const lines = series.map((one) => ({ ...one, values: all.map(one.read) }));
  const most = ceiling(Math.max(0, ...lines.flatMap(({ values }) => values.map((value) => value ?? 0))) || 1);
  const x = (time: number) => width - 2 - ((end - time) / (minutes * minuteMs)) * (width - 2 - left);
  const y = (value: number) => bottom - (value / most) * (bottom - top);
  /** The stretches between gaps, as points. */
  const stretches = (values: (number | undefined)[]) => {
    const found: [x: number, y: number][][] = [];
    for (const [i, { time }] of all.entries()) {
      const value = values[i];
      if (value === undefined) continue;
      if (values[i - 1] === undefined || time - (all[i - 1]?.time ?? 0) > 4 * sampleMs) found.push([]);
      found.at(-1)?.push([x(time), y(value)]);
    }
    return found;
  };
  return (
    <figure class="card chart">
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`${title}, over the last ${minutes} min`}>
        {[0, most / 2, most].map((tick) => (
          <g key={tick}>
            <line x1={left} x2={width} y1={y(tick)} y2={y(tick)} />
            <text x={left - 6} y={y(tick) + 4} text-anchor="end">
              {format(tick)}
            </text>
          </g>
        ))}
        <text x={left} y={height - 4}>
          {minutes} min ago
        </text>
        <text x={width} y={height - 4} text-anchor="end">
          now
        </text>
        {lines.map(({ name, colour, values }) => (
          <g key={name} class={colour}>
            {stretches(values).map((points, i) => (points.length > 1 ? <polyline key={i} points={points.join(' ')} /> : <circle key={i} cx={points[0]?.[0]} cy={points[0]?.[1]} r={2.5} />))}
          </g>
        ))}
      </svg>
      <ul class="legend">
        {lines.map(({ name, colour, values }) => {
          const last = values.at(-1);
          return (
            <li key={name}>
              <span class={`tag ${colour}`}>{name}</span> <b>{last === undefined ? '–' : format(last)}</b>
            </li>
          );
        })}
      </ul>
    </figure>
  );
}
