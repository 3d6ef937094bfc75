import { catalogue } from "../../engine/generated/catalogue";
import { ask } from "../../engine/pool";
import { startFrom } from "../../state/builder/editing";
import { Button } from "../../ui/Button";
import { useAnswer } from "../../ui/useAnswer";

const BLANKS = [
  { name: "maze", title: "A blank maze" },
  { name: "graph", title: "States and arrows" },
];

async function builtInMazes() {
  const worlds = await Promise.all(catalogue.domains.map(({ name }) => ask("startingWorld", name)));
  return catalogue.domains.filter((_, index) => worlds[index]);
}

/** A button for each design that the builder can start from. */
export function StartingPoints({ except, onStart }: { except?: string; onStart?: () => void }) {
  const mazes = useAnswer(builtInMazes, []).value ?? [];
  const start = (name: string) => {
    startFrom(name);
    onStart?.();
  };
  return (
    <fieldset class="row" aria-label="Start from">
      {[...BLANKS, ...mazes]
        .filter(({ name }) => name !== except)
        .map(({ name, title }) => (
          <Button key={name} onClick={() => start(name)}>
            {title}
          </Button>
        ))}
    </fieldset>
  );
}
