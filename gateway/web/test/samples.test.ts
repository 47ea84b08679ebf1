import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { NodeMetricsSchema } from '@admin/inspection';
import { level, quantile, rate, sampleOf } from '../console/charts/sample';

/** A histogram with these counts up to 1 s, up to 2 s, and in all. */
const reading = (node: string, seconds: number, [one, two, value]: number[], startedMs = 1n) =>
  create(NodeMetricsSchema, {
    node,
    startedMs,
    timeMs: BigInt(seconds * 1000),
    metrics: [{ name: 'wait', value, buckets: [{ bound: 1, count: one }, { bound: 2, count: two }] }],
  });

test('rates and quantiles are of all nodes, each by its own clock', () => {
  const sample = sampleOf(0, [reading('a', 10, [5, 5, 5]), reading('b', 50, [0, 0, 0])], [reading('a', 12, [13, 13, 13]), reading('b', 51, [0, 4, 8])]);
  assert.equal(rate(sample, 'wait'), 12);
  assert.deepEqual([0.25, 0.5, 0.99].map((q) => quantile(sample, 'wait', q)), [0.75, 1.5, 2]);
});

test('a node that is new or has restarted has levels but no rates', () => {
  const sample = sampleOf(0, [reading('a', 10, [50, 50, 50])], [reading('a', 12, [1, 1, 1], 2n), reading('b', 12, [7, 7, 7])]);
  assert.deepEqual([level(sample, 'wait'), rate(sample, 'wait'), quantile(sample, 'wait', 0.5)], [8, undefined, undefined]);
});
