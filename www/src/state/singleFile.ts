export const SINGLE_FILE_NAME = "psr-playground.html";

/** This page is the single file, and not the hosted site. */
export const isSingleFile = import.meta.env.MODE === "single-file";

/** The text of the single file, without any lessons that were added to it. */
export async function singleFileText(): Promise<string> {
  // A page opened from disk cannot fetch itself, but all of it is in its head.
  if (isSingleFile)
    return `<!doctype html>\n<html lang="en">${document.head.outerHTML}<body><div id="app"></div></body></html>`;
  const response = await fetch(SINGLE_FILE_NAME).catch(() => undefined);
  if (!response?.ok) throw new Error("The single file could not be downloaded. Connect to the network and try again.");
  return response.text();
}
