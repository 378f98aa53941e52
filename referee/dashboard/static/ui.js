// Preact and htm, and state that is kept apart from what draws it.
import { useLayoutEffect, useState } from "./vendor/hooks.js";
import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/hooks.js";
export { render } from "./vendor/preact.js";

/** What goes into a template is only ever text or a property, so a name cannot become markup. */
export const html = htm.bind(h);

/** @template T */
export class Store {
  /** @param {T} value */
  constructor(value) {
    this.value = value;
    /** @type {Set<(value: T) => void>} */
    this.listeners = new Set();
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    this.listeners.forEach((listener) => listener(value));
  }
}

/**
 * A store's value. The component is drawn again when that changes.
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => {
    store.listeners.add(setValue);
    setValue(store.value);
    return () => void store.listeners.delete(setValue);
  }, [store]);
  return store.value;
}

/** @param {...unknown} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
