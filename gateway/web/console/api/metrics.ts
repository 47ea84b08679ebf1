import { signal } from '@preact/signals';
import type { NodeMetrics } from '@admin/inspection';
import { sampleOf, type Sample } from '../charts/sample';
import { call, inspection } from './call';
import { may } from './identity';
import { repeat } from './poll';

export const sampleMs = 2000;
export const keptMs = 5 * 60_000;

/** The nodes' last readings. */
export const readings = signal<NodeMetrics[]>([]);
/** The oldest first. */
export const samples = signal<Sample[]>([]);

export function watchMetrics(): void {
  repeat(sampleMs, async () => {
    if (!may(inspection.getMetrics)) return;
    // The cluster's banner tells of a failure, which here is a gap in the charts.
    const answer = await call(inspection.getMetrics).catch(() => undefined);
    if (!answer) return;
    const now = Date.now();
    if (readings.value.length > 0) samples.value = [...samples.value.filter(({ time }) => time > now - keptMs), sampleOf(now, readings.value, answer.nodes)];
    readings.value = answer.nodes;
  });
}
