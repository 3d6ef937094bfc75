import { useEffect, useState } from "preact/hooks";
import type { OfflineError, TestCandidates, TestSetScore } from "../../engine/generated/types";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useVisibleAnswer } from "../../state/runs/useFocusAnswer";
import { Button } from "../../ui/Button";
import { counted, formatNumber, formatScientific, isNumber } from "../../ui/format";
import { Table } from "../../ui/Table";
import { useSessionState } from "../../ui/useSessionState";
import { PlotFigure } from "./figures/PanelFigure";
import { Chips } from "./TestBuilder";

const MOST_OPTIONS = 200;

/** Squared error, or bits where there is no truth to compare with. */
const errorOf = ({ mse, bits }: OfflineError) => mse ?? bits;
const errorName = (score?: TestSetScore) => (score?.error.mse === null ? "Bits per step" : "True error");

/** Judges the sets one at a time, since one can take a second on a large world. */
function useScores(focus: FocusTrial, sets: number[][], watching: boolean): TestSetScore[] {
  const [scores, setScores] = useState<TestSetScore[]>([]);
  useEffect(() => {
    const next = sets[scores.length];
    if (!watching || !next) return;
    // If the worker dies, `watching` is false until the search has been repeated, and the set is then judged again.
    focus.call("scoreTests", next).then(
      (score) => focus.report.peek()?.finished && setScores([...scores, score]),
      () => {},
    );
  }, [scores.length, watching]);
  return scores;
}

function TestChoice({
  candidates,
  picked,
  full,
  onPick,
}: {
  candidates: string[];
  picked: number[];
  full: boolean;
  onPick: (test: number) => void;
}) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<number>();
  const matching = [...candidates.keys()].filter(
    (test) => test > 0 && !picked.includes(test) && candidates[test]?.toLowerCase().includes(search.toLowerCase()),
  );
  const options = matching.slice(0, MOST_OPTIONS);
  const test = options.find((option) => option === chosen) ?? options[0];
  return (
    <div class="row test-choice">
      <input
        type="search"
        aria-label="Find a test"
        placeholder="Find a test"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <select aria-label="Test to pick" value={test} onChange={(event) => setChosen(Number(event.currentTarget.value))}>
        {options.map((option) => (
          <option key={option} value={option}>
            {candidates[option]}
          </option>
        ))}
        {matching.length > options.length && <option disabled>Find a test to see the rest</option>}
      </select>
      <Button icon="plus" disabled={full || test === undefined} onClick={() => test !== undefined && onPick(test)}>
        Pick
      </Button>
    </div>
  );
}

function outcome(own: TestSetScore | undefined, search: TestSetScore | undefined): string {
  const [yours, its] = [own, search].map((score) => score && errorOf(score.error));
  if (!own || !search || !isNumber(yours) || !isNumber(its)) return "";
  if (yours >= its) return "The search’s tests predict at least as well as yours.";
  if (own.objective === search.objective) return "You beat the search, though its objective scores you the same.";
  return own.objective > search.objective
    ? "You beat the search, with tests that its objective calls worse."
    : "You beat the search, on its own objective too.";
}

/** A finished search's objective against the true error, for sets that it tried and one picked by hand. */
export function PickTests({
  focus,
  testCandidates,
  watching,
}: {
  focus: FocusTrial;
  testCandidates: TestCandidates;
  watching: boolean;
}) {
  const { candidates, chosen, objective } = testCandidates;
  const [picked, setPicked] = useSessionState<number[]>(`picked ${focus.link} ${focus.jobIndex}`, []);
  const [search, ...tried] = useScores(focus, [chosen, ...testCandidates.tried], watching);
  const judged = useVisibleAnswer(focus, picked.length > 0, () => focus.call("scoreTests", picked), [picked]).value;
  const own = picked.length > 0 ? judged : undefined;
  const series = (name: string, scores: (TestSetScore | undefined)[]) => ({
    name,
    points: scores.flatMap((score): [number, number][] =>
      score ? [[score.objective, errorOf(score.error) ?? 0]] : [],
    ),
  });
  const row = (name: string, score?: TestSetScore) => [
    name,
    formatNumber(score?.objective),
    isNumber(score?.error.mse) ? formatScientific(score.error.mse) : formatNumber(score?.error.bits),
  ];
  return (
    <>
      <TestChoice
        candidates={candidates}
        picked={picked}
        full={picked.length >= chosen.length}
        onPick={(test) => setPicked([...picked, test])}
      />
      <Chips
        name="Yours"
        domain={focus.combination.domain}
        items={picked.map((test) => candidates[test] ?? "")}
        empty={`pick up to ${counted(chosen.length, "test")}, as the search did`}
        onRemove={(index) => setPicked(picked.toSpliced(index, 1))}
      />
      <Table
        label="Your tests and the search’s"
        columns={["Tests", objective, errorName(search)]}
        rows={[row("The search’s", search), row("Yours", own)]}
      />
      <div class="row apart">
        <strong aria-live="polite">{outcome(own, search)}</strong>
        <Button kind="quiet" onClick={() => setPicked(chosen)}>
          Start from the search’s
        </Button>
      </div>
      <PlotFigure
        title="The objective against the true error"
        xAxis={objective}
        yAxis={errorName(search)}
        scatter
        series={[series("Tried", tried), series("Search’s", [search]), series("Yours", [own])]}
      />
    </>
  );
}
