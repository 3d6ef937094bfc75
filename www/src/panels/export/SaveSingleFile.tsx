import { useState } from "preact/hooks";
import { changeLink } from "../../engine/links";
import { address, NO_LESSON } from "../../state/address";
import { chosenCode } from "../../state/choices";
import { filesLeftOut } from "../../state/files/files";
import { enclose, filesLacking } from "../../state/lessons/enclosedFiles";
import { handoutTag } from "../../state/lessons/handout";
import { ownLessons } from "../../state/lessons/ownLessons";
import { SINGLE_FILE_NAME, singleFileText } from "../../state/singleFile";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { counted, messageOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";

/** The address's experiment, if it has code. A file of the user's that it names stays behind, and so does its name. */
function linkWithCode(): string | undefined {
  if (chosenCode().length === 0) return undefined;
  const withoutFiles = filesLeftOut(address.value).length > 0 && {
    domain: undefined,
    steps: undefined,
    focus: undefined,
  };
  return changeLink(address.value, { view: undefined, ...NO_LESSON, ...withoutFiles });
}

async function save(): Promise<void> {
  const page = await singleFileText();
  const lessons = await Promise.all(ownLessons.value.map((lesson) => enclose(lesson, filesLacking(lesson))));
  const end = page.lastIndexOf("</body>");
  download(SINGLE_FILE_NAME, page.slice(0, end) + handoutTag(lessons, linkWithCode()) + page.slice(end), "text/html");
}

/** Saves the whole product as one file, with the user's own lessons and the files that they use. */
export function SaveSingleFile() {
  const [problem, setProblem] = useState<string>();
  const lessons = ownLessons.value.length;
  const files = new Set(ownLessons.value.flatMap(filesLacking).map(({ name }) => `“${name}”`));
  return (
    <>
      <h3>The playground in one file</h3>
      <p class="hint">
        It runs from a disk or a memory stick, with no network.
        {linkWithCode() && " It will open on your code."}
        {lessons > 0 && ` It will include ${counted(lessons, "lesson")} of your own.`}
        {files.size > 0 && ` Whoever gets it also gets ${[...files].join(" and ")}.`}
      </p>
      <div>
        <Button
          icon="download"
          onClick={() =>
            save().then(
              () => setProblem(undefined),
              (error) => setProblem(messageOf(error)),
            )
          }
        >
          Save the single file
        </Button>
      </div>
      {problem && <Notice problem>{problem}</Notice>}
    </>
  );
}
