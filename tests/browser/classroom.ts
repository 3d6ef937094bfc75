import { csvParse } from "d3-dsv";
import { button, expect, finished } from "./helpers";

export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** The learned and the true probability in a row of one of the world's tables. */
export async function prediction(page, table, words) {
  const heading = page.getByRole("rowheader", { name: words, exact: true });
  const cells = page.getByRole("table", { name: table }).getByRole("row").filter({ has: heading }).getByRole("cell");
  await expect(cells.first()).toHaveText(/\d/);
  const [learned, truth] = (await cells.allTextContents()).map(Number);
  return { learned, truth };
}

/** Does `act`, waits for the agent's step, and gives that step in words. */
export async function stepBy(page, act) {
  const line = page.locator(".latest-step");
  await expect(line).toHaveAttribute("data-steps", /\d/);
  const before = Number(await line.getAttribute("data-steps"));
  await act();
  await expect(line).toHaveAttribute("data-steps", String(before + 1));
  return line.textContent();
}

export async function take(page, ...actions) {
  let last = "";
  for (const action of actions) last = await stepBy(page, () => button(page, action).click());
  return last;
}

/** Gives a function for the mean of a column over the rows that match, at the last step unless `steps` is given. */
export function meansOf(table) {
  const rows = csvParse(table);
  return (column, where = {}) => {
    const wanted = Object.entries({ steps: Math.max(...rows.map((row) => row.steps)), ...where });
    const cells = rows
      .filter((row) => wanted.every(([key, value]) => row[key] === String(value)))
      .map((row) => row[column]);
    expect(cells.length > 0 && cells.every(Boolean), `${column} of ${JSON.stringify(where)}`).toBe(true);
    return cells.reduce((sum, cell) => sum + Number(cell), 0) / cells.length;
  };
}

/** Opens a lesson with its answer unfolded. Gives a function that runs the experiment whose link has some words. */
export async function readLesson(page, site, name) {
  await page.goto(`${site}#v=1&view=lessons&lesson=${name}`);
  const article = page.getByRole("article");
  await article.getByText("Answer", { exact: true }).click();
  return async (words) => {
    const link = article.locator("a.experiment").filter({ hasText: words });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "true");
    await finished(page);
  };
}
