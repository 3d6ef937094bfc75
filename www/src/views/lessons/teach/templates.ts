// What the editor's buttons put into a lesson. Each question works as it stands.

const LINES = {
  Number: `ask: You listen once in Tiger. How likely is it that you hear the correct side?
answer: 0.85
within: 0.005`,
  Choice: `ask: What is the state of a PSR made of?
option: Probabilities of hidden states
correct: Predictions of tests
option: The last few observations`,
  Text: `ask: Why can a short memory not predict well in the Cheese Maze?
answer: What you will look for when you mark it. Students do not get this line.`,
  World: `ask: Build a world with more states than its predictions need.
reachable states: at least 3
dimension: less than reachable states`,
  Learner: `ask: Write a learner for Tiger.
experiment: #domain=tiger&steps=5000&trials=3
measure: offline_mse
at most: 0.003
learners: code`,
};

export type QuestionKind = keyof typeof LINES;
export const QUESTION_KINDS = Object.keys(LINES) as QuestionKind[];

/** Its id is one that the lesson does not have yet. */
export function questionBlock(kind: QuestionKind, lesson: string): string {
  const word = kind.toLowerCase();
  const taken = Array.from(lesson.matchAll(new RegExp(`${word}-(\\d{1,6})\\b`, "g")), ([, number]) => Number(number));
  return `\`\`\`question\nid: ${word}-${Math.max(0, ...taken) + 1}\nkind: ${word}\npoints: 1\n${LINES[kind]}\n\`\`\``;
}

/** The end of the line that the caret is in, or of the fenced block, since a question cannot stand inside one. */
export function placeForBlock(lesson: string, caret: number): number {
  const blocks = Array.from(lesson.matchAll(/^ *(`{3,}|~{3,}).*\n(?:.*\n)*? *\1.*$/gm));
  const around = blocks.find(({ index, 0: block }) => index <= caret && caret <= index + block.length);
  const lineEnd = lesson.indexOf("\n", caret);
  return around ? around.index + around[0].length : lineEnd < 0 ? lesson.length : lineEnd;
}
