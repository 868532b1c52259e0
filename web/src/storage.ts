// The browser's storage, which may be full or, in a private window or a sandboxed frame, forbidden.
const PREFIX = 'ledgenav.';

type Area = 'localStorage' | 'sessionStorage';

export function readStored(key: string, area: Area = 'localStorage'): string | undefined {
  try {
    return window[area].getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the entry. False if the browser refuses. */
export function store(key: string, value: string | undefined, area: Area = 'localStorage'): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
