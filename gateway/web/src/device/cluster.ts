// Requests to the cluster that give up when it is out of reach.
import { Refusal, type Call, type Fields } from '@rookery/client';
import type { Code } from '@protocol/error';
import { server } from '../state/session';
import type { Result } from './link';
import { offline, Offline, when } from './state';

/** It rejects with Offline, now or later. The request may yet arrive, so it must be one that can do no harm. */
export function read<C extends Call>(call: C, fields: Fields<C>): Promise<Result> {
  if (offline.peek()) return Promise.reject(new Offline());
  return new Promise((resolve, reject) => {
    const cancel = when(() => offline.value, () => reject(new Offline()));
    server().askCluster(call, fields).then(resolve, reject).finally(cancel);
  });
}

/** For `catch`: what to do in place of a request that found no server, or had one of these refusals. */
export const otherwise =
  <T>(instead: () => T, ...codes: Code[]) =>
  (error: unknown): T => {
    if (error instanceof Offline || (error instanceof Refusal && codes.includes(error.code))) return instead();
    throw error;
  };
