// Browsers may clear what a page has stored. This asks them not to, and has the words that tell the user so.

/** Follows a list of things that the user has stored. */
export const STORAGE_CAVEAT =
  "They are stored only in this browser, which may clear them: Safari does after seven days without a visit. Keep your own copies.";

let asked = false;

/** Call it on storing the user's work, and not on loading the page, since Firefox puts the question to the user. */
export function askForPersistence(): void {
  // A page that is served without HTTPS has no `navigator.storage`.
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
}
