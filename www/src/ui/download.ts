/** Saves `content` as a file. Text is saved as it is, in UTF-8. */
export function download(fileName: string, content: BlobPart, type = "text/plain"): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type }));
  anchor.download = fileName;
  anchor.click();
  // The browser reads the Blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 30_000);
}
