// Calls to the admin API, in Connect's JSON.
import { create, fromJson, toJsonString, type DescMessage, type DescMethod, type JsonValue, type MessageInitShape, type MessageShape } from '@bufbuild/protobuf';
import { signal } from '@preact/signals';
import { AdminService } from '@admin/admin';
import { DeskService } from '@admin/desk';
import { DevService } from '@admin/dev';
import { InspectionService } from '@admin/inspection';
import { StaffService } from '@admin/staff';

export const admin = AdminService.method;
export const inspection = InspectionService.method;
export const desk = DeskService.method;
export const staff = StaffService.method;
export const dev = DevService.method;

export const token = signal('');
/** Why the node will not answer without another token, if it will not. */
export const locked = signal('');

const patienceMs = 15_000;

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const explain = (error: unknown) => (error instanceof Error ? error.message : String(error));

let why = '';

/** Gives the admin log a reason for the calls that some work makes. */
export async function because(reason: string, work: () => unknown): Promise<void> {
  why = reason;
  try {
    await work();
  } finally {
    why = '';
  }
}

export async function call<I extends DescMessage, O extends DescMessage>(
  method: DescMethod & { input: I; output: O },
  request?: MessageInitShape<I>,
): Promise<MessageShape<O>> {
  const given = token.peek();
  const response = await fetch(`${method.parent.typeName}/${method.name}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(given && { Authorization: `Bearer ${given}` }), ...(why && { 'Rookery-Reason': encodeURIComponent(why) }) },
    body: toJsonString<I>(method.input, create<I>(method.input, request)),
    signal: AbortSignal.timeout(patienceMs),
  }).catch(() => {
    throw new Refusal('unavailable', `${location.host} cannot be reached`);
  });
  if (response.ok) return fromJson<O>(method.output, (await response.json()) as JsonValue, { ignoreUnknownFields: true });
  const plain = { code: response.status === 404 ? 'unimplemented' : 'unknown', message: `HTTP status ${response.status}` };
  const { code, message } = { ...plain, ...((await response.json().catch(() => ({}))) as object) };
  if (code === 'unauthenticated' && given === token.peek()) locked.value = message;
  throw new Refusal(code, message);
}
