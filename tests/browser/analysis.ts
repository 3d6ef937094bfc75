import { region } from "./classroom";
import { button, expect, finished, press } from "./helpers";

export const analysis = (page) => region(page, "The analysis");
export const logTab = (page, name) => button(page.getByRole("group", { name: "What to show of the log" }), name);

/** Whether the past helps, whether order matters, and whether there is more than the last few steps hold. */
export const answers = (scope) => scope.locator("dd.answer");

export async function showTab(page, name) {
  await press(logTab(page, name));
  await expect(logTab(page, name)).toHaveAttribute("aria-pressed", "true");
}

/** Goes from a log's analysis to the run on it, and waits until that has finished. */
export async function compareLearners(page) {
  await expect(analysis(page)).toBeVisible();
  await showTab(page, "Compare learners");
  await expect(page).toHaveURL(/learner=/);
  await finished(page);
}

/** Expects the answers and effects that `psr analyse` printed. */
export async function expectAnswersOf(scope, printed) {
  const { questions } = JSON.parse(printed);
  await expect(answers(scope)).toHaveText(
    questions.map(({ answer }) => answer),
    { ignoreCase: true },
  );
  await expect(scope.locator(".questions .hint")).toHaveText(
    questions.map(({ meaning, effect_words }) => `${meaning} ${effect_words}`),
  );
}
