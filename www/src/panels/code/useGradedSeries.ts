import type { Series } from "../../charts/types";
import type { Outline, Quantity } from "../../engine/generated/types";
import { gradedFor, pointsOfGraded } from "../../state/code/graded";
import { distinct } from "../../state/results";
import { useAnswer } from "../../ui/useAnswer";
import { seriesOf } from "../results/curves";
import { stylesFor } from "../results/learnerStyles";

/** The points that scored files of predictions put on a world's chart against steps. */
export function useGradedSeries(outline: Outline): (domain: string, quantity: Quantity, bySweep: boolean) => Series[] {
  const graded = gradedFor(outline);
  const { value: points = [] } = useAnswer(() => pointsOfGraded(graded), [JSON.stringify(graded)]);
  const lineOf = (name: string) => `file ${name}`;
  const styleOf = stylesFor(distinct([...outline.learners, ...points.map(({ learner }) => lineOf(learner))]));
  return (domain, quantity, bySweep) => {
    const own = bySweep ? [] : points.filter((point) => point.domain === domain).sort((a, b) => a.steps - b.steps);
    const curves = [...new Map(own.map((point) => [point.learner, point]))].map(([title, combination]) => ({
      combination,
      title,
      places: own
        .filter(({ learner }) => learner === title)
        .map((point): [number, typeof point] => [point.steps, point]),
    }));
    const series = seriesOf(curves, quantity, ({ learner }) => styleOf(lineOf(learner)));
    return series.map((line) => ({ ...line, look: "dots" }));
  };
}
