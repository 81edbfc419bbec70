// Room in IndexedDB for the encrypted pieces that sessionStorage cannot hold.
const DAY = 86_400_000;
const STORE = "pieces";

// A shelf's id is when it was made and a random number. Nothing tells when its tab has closed, so
// shelves are cleared after 30 days, and a tab that is reloaded moves to a new one each day.
export class Shelf {
  #names = new Set();

  // `earlier` is the label that the page before this one left in the tab.
  constructor(earlier) {
    this.earlier = earlier?.id;
    const isOurs = this.earlier && earlier.released && Date.now() - this.earlier[0] < DAY;
    this.id = isOurs ? this.earlier : [Date.now(), Math.random()];
  }

  get label() {
    return this.#names.size ? { id: this.id } : {};
  }

  has(name) {
    return this.#names.has(name);
  }

  async all() {
    if (!this.earlier) return {};
    const range = IDBKeyRange.bound(this.earlier, [...this.earlier, []]);
    const { result } = await transact((store) => store.getAll(range));
    if (this.id === this.earlier) this.#names = new Set(result.map(([name]) => name));
    return Object.fromEntries(result);
  }

  async put(entries) {
    await transact((store) => {
      store.delete(IDBKeyRange.upperBound([Date.now() - 30 * DAY]));
      for (const entry of entries) store.put(entry, [...this.id, entry[0]]);
    });
    for (const [name] of entries) this.#names.add(name);
  }

  keepOnly(wanted) {
    const unwanted = [...this.#names].filter((name) => !wanted[name]);
    for (const name of unwanted) this.#names.delete(name);
    if (unwanted.length) transact((store) => unwanted.forEach((name) => store.delete([...this.id, name]))).catch(() => {});
  }
}

// Opened each time: Safari drops a connection while its tab is in the background.
function transact(act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("work");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
