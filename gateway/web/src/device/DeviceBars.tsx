import { useEffect } from 'preact/hooks';
import { isAccount } from '../state/session';
import { toast } from '../state/toasts';
import { offline as text } from '../text/offline';
import { isOnDevice, offline, unsaved } from './state';

/** Says that there is no connection, or no storage. A board has no height to spare, so there the second is a toast. */
export function DeviceBars({ board }: { board: boolean }) {
  useEffect(() => {
    if (unsaved.value && board) toast(text.unsaved);
  }, [unsaved.value, board]);
  const lines = board ? [] : [offline.value && (isAccount.value ? text.account : text.guest), unsaved.value && text.unsaved];
  return (
    <div role="status">
      {lines.filter(Boolean).map((line) => (
        <div class="bar" key={line}>
          <p>{line}</p>
        </div>
      ))}
    </div>
  );
}

/** Whether a screen is not waiting for a lost connection. A table or a room of the server's always is. */
export function selfSufficient(address: string): boolean {
  const [, kind = '', id] = address.split('/');
  return isOnDevice(id) || (offline.value && !['table', 'room'].includes(kind));
}
