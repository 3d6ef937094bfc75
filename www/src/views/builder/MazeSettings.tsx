import type { DesignLimits, MazeDesign, MazeMoves, MazeRewards } from "../../engine/generated/types";
import { commit, shownDesign } from "../../state/builder/editing";
import { Checkbox } from "../../ui/Checkbox";
import { Captioned, NumberField, PercentSlider } from "./fields";

const MOVES: Record<MazeMoves, string> = {
  compass: "North, south, east and west",
  "one-way": "One way: never west",
  turning: "Forward, and turns",
};
const REWARDS: Record<keyof MazeRewards, string> = {
  goal: "Goal",
  trap: "Trap or wrong goal",
  bonus: "Bonus",
  step: "Any other step",
};
const COMPASS_SIDES = ["north", "east", "south", "west"];
const ROBOT_SIDES = ["ahead", "right", "behind", "left"];

/** New cells are walls. */
const resized = ({ rows }: MazeDesign, height: number, width: number) => ({
  rows: Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => rows[row]?.[column] ?? "wall"),
  ),
});

export function MazeSettings({ maze, limits }: { maze: MazeDesign; limits: DesignLimits }) {
  // A typed value is applied after the click that ends the typing, which may have painted a cell.
  const latest = () => {
    const design = shownDesign.peek();
    return design && "maze" in design ? design.maze : maze;
  };
  const change = (changes: Partial<MazeDesign>) => commit({ maze: { ...latest(), ...changes } });
  const slider = (key: "slip" | "noise") => ({
    value: maze[key],
    most: limits.percent,
    onChange: (percent: number) => change({ [key]: percent }),
  });
  const sense = (side: number, isOn: boolean) =>
    change({ sensors: maze.sensors.with(side, isOn) as MazeDesign["sensors"] });
  const [height, width, turns] = [maze.rows.length, maze.rows[0]?.length ?? 1, maze.moves === "turning"];
  return (
    <>
      <fieldset class="row senses">
        <legend>The agent senses</legend>
        {(turns ? ROBOT_SIDES : COMPASS_SIDES).map((name, side) => (
          <Checkbox
            key={side}
            checked={!maze.sensesPlace && maze.sensors[side] === true}
            disabled={maze.sensesPlace}
            onChange={(isOn) => sense(side, isOn)}
          >
            wall {name}
          </Checkbox>
        ))}
        <Checkbox checked={maze.sensesPlace} onChange={(sensesPlace) => change({ sensesPlace })}>
          its cell
        </Checkbox>
      </fieldset>
      <div class="sliders">
        <PercentSlider label="Slip" help="How often a move goes wrong." {...slider("slip")} />
        <PercentSlider label="Sensor noise" help="How often a sensor or cue is wrong." {...slider("noise")} />
      </div>
      <details>
        <summary>Size, moves and rewards</summary>
        <div class="captions">
          <Captioned caption={`Rows, up to ${limits.side}`}>
            <NumberField
              label="Rows"
              value={height}
              range={[1, limits.side]}
              onChange={(rows) => change(resized(latest(), rows, width))}
            />
          </Captioned>
          <Captioned caption={`Columns, up to ${limits.side}`}>
            <NumberField
              label="Columns"
              value={width}
              range={[1, limits.side]}
              onChange={(columns) => change(resized(latest(), height, columns))}
            />
          </Captioned>
          <Captioned caption="Moves">
            <select value={maze.moves} onChange={(event) => change({ moves: event.currentTarget.value as MazeMoves })}>
              {Object.entries(MOVES).map(([moves, title]) => (
                <option key={moves} value={moves}>
                  {title}
                </option>
              ))}
            </select>
          </Captioned>
          {(Object.keys(REWARDS) as (keyof MazeRewards)[]).map((key) => (
            <Captioned key={key} caption={`${REWARDS[key]} pays`}>
              <NumberField
                label={`${REWARDS[key]} pays`}
                value={maze.rewards[key]}
                onChange={(reward) => change({ rewards: { ...latest().rewards, [key]: reward } })}
              />
            </Captioned>
          ))}
        </div>
      </details>
    </>
  );
}
