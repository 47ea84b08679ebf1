// Safari erases what scripts have stored after a week away, but not a cookie that a server has set. So the sign-in is kept in both.
import { recall, remember } from './device';

const address = '/sign-in';
const patienceMs = 3000;

let copied = '';

/** Renews the cookie once for each page, and whenever the token changes. */
export function copySignIn(token: string): void {
  if (token === copied) return;
  copied = token;
  fetch(address, { method: 'PUT', body: token, keepalive: true }).catch(() => (copied = ''));
}

/** Fetches the cookie's token for a device that has none. */
export async function restoreSignIn(): Promise<void> {
  if (recall('token')) return;
  const response = await fetch(address, { signal: AbortSignal.timeout(patienceMs) });
  // A node of an earlier release answers with the page.
  const token = response.headers.get('Content-Type')?.startsWith('text/plain') && response.ok && (await response.text());
  if (token && !recall('token')) remember('token', token);
}
