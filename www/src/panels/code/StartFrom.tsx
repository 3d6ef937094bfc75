import { linkValue } from "../../state/address";
import { type Program, programs } from "../../state/code/kept";
import { Button } from "../../ui/Button";
import { counted } from "../../ui/format";
import { STARTERS, type Starter } from "./starters";

function titleOf({ text }: Program): string {
  const lines = text.trim().split("\n");
  return `${lines[0]?.replace(/^\W+/, "").slice(0, 40)} (${counted(lines.length, "line")})`;
}

interface Props {
  shown?: Program;
  onChoose: (choice: Pick<Starter, "source" | "needs">, earlier?: Program) => void;
}

/** The starters, and the programs that the user has written before. */
export function StartFrom({ shown, onChoose }: Props) {
  const earlier = programs().filter(({ text }) => text !== shown?.text && text.trim());
  // Under Your data, the user's file decides the world and the steps.
  const isOwnData = linkValue("view") === "data";
  const starters = STARTERS.filter(({ needs }) => !(isOwnData && needs?.domain));
  return (
    <section class="stack" aria-label="Start from">
      <div class="row">
        {starters.map(({ title, source, needs, needsInWords }) => (
          <Button key={title} onClick={() => onChoose({ source, needs: isOwnData ? {} : needs })}>
            {needsInWords && !isOwnData ? `${title}, ${needsInWords}` : title}
          </Button>
        ))}
      </div>
      <p class="hint">Whatever you have typed is kept here{earlier.length > 0 ? ":" : "."}</p>
      <ul class="row earlier-code">
        {earlier.map((program) => (
          <li key={program.text}>
            <Button onClick={() => onChoose({ source: program.text }, program)}>{titleOf(program)}</Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
