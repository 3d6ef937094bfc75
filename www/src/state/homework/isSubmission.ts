const LARGEST_SEARCHED = 5e6;

/** Whether a file is meant as a student's answers, even if it is damaged, or a course site has renamed it. */
export async function isSubmission(file: File): Promise<boolean> {
  if (/\.homework\b[^.]*\.json$/i.test(file.name)) return true;
  const start = await file
    .slice(0, /\.json$/i.test(file.name) ? LARGEST_SEARCHED : 1000)
    .text()
    .catch(() => "");
  // Text in UTF-16 has a zero beside each letter, and a zip archive begins with the name of its first file.
  return /"psr-playground-homework"|^PK.*\.homework\.json/s.test(start.replaceAll("\0", ""));
}
