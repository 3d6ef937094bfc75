// The page follows the device's theme until the user chooses the other, and that choice lasts over a reload.
const PLACE = "psr-theme";

const { dataset } = document.documentElement;

export function switchTheme(): void {
  const ofDevice = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? ofDevice) === "dark" ? "light" : "dark";
  try {
    if (dataset.theme === ofDevice) localStorage.removeItem(PLACE);
    else localStorage.setItem(PLACE, dataset.theme);
  } catch {
    // Where storage is denied, the choice lasts until the page is closed.
  }
}

try {
  const chosen = localStorage.getItem(PLACE);
  if (chosen) dataset.theme = chosen;
} catch {
  // Nothing can have been stored, then.
}
