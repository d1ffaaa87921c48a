// The choices that this browser remembers for all boards.
export type Preference = "sounds" | "reading";

/** A browser may refuse storage. The choices then last as long as the page. */
const unsaved = new Map<Preference, boolean>();

export function preference(name: Preference): boolean | undefined {
  try {
    const saved = localStorage.getItem(`vollschaf ${name}`);
    if (saved && !unsaved.has(name)) return saved === "on";
  } catch {}
  return unsaved.get(name);
}

export function setPreference(name: Preference, on: boolean): void {
  try {
    localStorage.setItem(`vollschaf ${name}`, on ? "on" : "off");
  } catch {
    unsaved.set(name, on);
  }
}
