import { catalogue } from "../../engine/generated/catalogue";
import { type Results, sweptNumbers } from "../../state/results";
import { Segmented } from "../../ui/Segmented";
import { chooseQuantity, hasMeasure } from "./measures";

interface Props {
  results: Results;
  measure: string | undefined;
  onMeasure: (key: string) => void;
  againstSteps: boolean;
  onAgainstSteps: (againstSteps: boolean) => void;
}

/** Chooses what a chart's axes show. */
export function MeasurePicker({ results, measure, onMeasure, againstSteps, onAgainstSteps }: Props) {
  const { points } = results;
  return (
    <div class="row">
      <select
        aria-label="Measure"
        value={chooseQuantity(measure, results).key}
        onChange={(event) => onMeasure(event.currentTarget.value)}
      >
        {catalogue.quantities.map((quantity) => (
          <option
            key={quantity.key}
            value={quantity.key}
            disabled={points.length > 0 && !hasMeasure(points, quantity.measure)}
          >
            {quantity.name}
          </option>
        ))}
      </select>
      {sweptNumbers(results).length > 0 && (
        <Segmented
          label="The x-axis"
          options={[
            { value: "sweep", label: "By swept value" },
            { value: "steps", label: "By steps" },
          ]}
          value={againstSteps ? "steps" : "sweep"}
          onChange={(axis) => onAgainstSteps(axis === "steps")}
        />
      )}
    </div>
  );
}
