import { ask } from "../../engine/pool";
import type { UserFile } from "../../state/files/types";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";
import { FileCard } from "./FileCard";
import { OpenedResults } from "./OpenedResults";

/** A table that `psr run` printed, as charts. */
export function ResultsCards({ file }: { file: UserFile }) {
  const { value, error } = useAnswer(async () => new File([await ask("plainFile", file.content)], file.name), [file]);
  return (
    <div class="outcome">
      <FileCard file={file} about="A table of results">
        {error && <Notice problem>{error}</Notice>}
      </FileCard>
      {value && <OpenedResults file={value} />}
    </div>
  );
}
