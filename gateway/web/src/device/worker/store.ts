// The device's actors in IndexedDB, by id. A revision number fences the writes, so that of two tabs only one goes on.
import { databaseName } from '../messages';

/** With no bytes, the actor is erased. */
export type Entry = [id: string, saved: Uint8Array | undefined];

export type Outcome = 'saved' | 'failed' | 'replaced';

const result = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error('IndexedDB failed'));
  });

export class Store {
  /** What a failed save has left over goes with the next. */
  #unsaved = new Map<string, Uint8Array | undefined>();

  private constructor(
    private readonly database: IDBDatabase,
    private revision: number,
    readonly loaded: Entry[],
  ) {}

  /** It rejects if the browser refuses storage. */
  static async open(): Promise<Store> {
    const opening = indexedDB.open(databaseName, 1);
    opening.onupgradeneeded = () => ['actors', 'revision'].forEach((name) => opening.result.createObjectStore(name));
    const database = await result(opening);
    database.onversionchange = () => database.close();
    const reading = database.transaction(['actors', 'revision']);
    const actors = reading.objectStore('actors');
    const [ids, saved, revision] = await Promise.all([
      result(actors.getAllKeys() as IDBRequest<string[]>),
      result(actors.getAll() as IDBRequest<Uint8Array[]>),
      revisionIn(reading),
    ]);
    return new Store(database, revision, ids.map((id, i) => [id, saved[i]]));
  }

  /** Writes all or none. The caller waits for one save before it begins the next. */
  async save(entries: Entry[]): Promise<Outcome> {
    for (const [id, saved] of entries) this.#unsaved.set(id, saved);
    try {
      const writing = this.database.transaction(['actors', 'revision'], 'readwrite');
      if ((await revisionIn(writing)) !== this.revision) return 'replaced';
      const actors = writing.objectStore('actors');
      for (const [id, saved] of this.#unsaved) {
        if (saved) actors.put(saved, id);
        else actors.delete(id);
      }
      writing.objectStore('revision').put(this.revision + 1, 0);
      await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
    } catch {
      return 'failed';
    }
    this.revision++;
    this.#unsaved.clear();
    return 'saved';
  }
}

const revisionIn = async (transaction: IDBTransaction) => (await result(transaction.objectStore('revision').get(0) as IDBRequest<number | undefined>)) ?? 0;
