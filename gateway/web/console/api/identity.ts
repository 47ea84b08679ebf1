// Whose token the page has. The node judges every call: this only keeps out of sight what it would refuse.
import type { DescMethod } from '@bufbuild/protobuf';
import { signal } from '@preact/signals';
import type { GetIdentityResponse } from '@admin/staff';
import { call, locked, staff, token } from './call';

export const identity = signal<GetIdentityResponse>();

export const may = (method: DescMethod) => identity.value?.procedures.includes(`/${method.parent.typeName}/${method.name}`) ?? false;

/** Asks once for each token. */
export async function identify(): Promise<GetIdentityResponse | undefined> {
  if (!identity.peek()) {
    const asked = token.peek();
    const answer = await call(staff.getIdentity);
    if (asked === token.peek()) identity.value = answer;
  }
  return identity.peek();
}

export function setToken(given: string): void {
  token.value = given;
  identity.value = undefined;
  locked.value = '';
}
