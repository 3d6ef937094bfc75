import { useState } from "preact/hooks";
import { catalogue } from "../../../engine/generated/catalogue";
import { withWorker } from "../../../engine/pool";
import { linkAside, NO_LESSON } from "../../../state/address";
import { files } from "../../../state/files/files";
import { Button } from "../../../ui/Button";
import { formatNumber, messageOf } from "../../../ui/format";
import { Notice } from "../../../ui/Notice";
import { OpenButton } from "../../../ui/OpenButton";
import { useAnswer } from "../../../ui/useAnswer";
import { Conditions } from "./Conditions";
import type { AnswerProps } from "./types";

async function textOf(name: string, content: Blob): Promise<string> {
  const check = (size: number) => {
    if (size > catalogue.maxLinkedBytes)
      throw new Error(`The limit is ${formatNumber(catalogue.maxLinkedBytes)} bytes.`);
  };
  check(content.size);
  const text = await withWorker((worker) => worker.call("fileText", { name, content, reading: {} }));
  check(text.length);
  return text;
}

/** The answer is a copy of the world's text, so that the student's file holds it. */
export function WorldAnswer({ name, answer, mark, onChange, conditions }: AnswerProps & { conditions: string[] }) {
  const [problem, setProblem] = useState<string>();
  const worlds = files.value.filter(({ kind, usable }) => kind === "pomdp" && usable);
  const original = worlds.find((world) => world.name === answer.file);
  const latest = useAnswer(async () => original && textOf(original.name, original.content), [original?.content]);
  const choose = (file?: { name: string; content: Blob }) =>
    file &&
    textOf(file.name, file.content).then(
      (text) => {
        setProblem(undefined);
        onChange({ file: file.name, text });
      },
      (error) => setProblem(`“${file.name}” was not taken. ${messageOf(error)}`),
    );
  return (
    <>
      <Conditions conditions={conditions} mark={mark} />
      <div class="row">
        <select
          aria-label={`World for ${name}`}
          value={answer.file}
          onChange={(event) => choose(worlds.find((world) => world.name === event.currentTarget.value))}
        >
          {!original && (
            <option value={answer.file}>
              {answer.file || (worlds.length > 0 ? "Choose one of your worlds" : "You have no world yet")}
            </option>
          )}
          {worlds.map((world) => (
            <option key={world.id} value={world.name}>
              {world.name}
            </option>
          ))}
        </select>
        <OpenButton onFiles={([file]) => choose(file && { name: file.name, content: file })}>Choose a file</OpenButton>
        <a href={linkAside({ ...NO_LESSON, view: "builder" })}>Build a world</a>
      </div>
      {!answer.file && (
        <p class="hint">
          In the builder, paint a maze or choose “States and arrows”, and press “Save to Your data”. Then go back, and
          choose it here.
        </p>
      )}
      {problem && <Notice problem>{problem}</Notice>}
      {!latest.stale && latest.value !== undefined && latest.value !== answer.text && (
        <Notice>
          <div class="row apart">
            <span>“{answer.file}” under Your data is no longer the same as your answer.</span>
            <Button onClick={() => choose(original)}>Use that version</Button>
          </div>
        </Notice>
      )}
    </>
  );
}
