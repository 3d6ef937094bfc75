import { scaleLinear } from "d3-scale";
import { Swatch } from "../../../charts/Plot";
import { lineStyle } from "../../../charts/styles";
import type { Labels, VisitedStates } from "../../../engine/generated/types";

const SIZE = 200;
const MOST_COLOURS = 8;

/** One scale for both clouds and both axes, so that distances can be compared. */
function scaleOf(points: [number, number][]) {
  const ranges = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis] ?? 0);
    return { middle: (Math.min(...values) + Math.max(...values)) / 2, span: Math.max(...values) - Math.min(...values) };
  });
  const reach = Math.max(0.05, ...ranges.map(({ span }) => span / 2));
  const scale = scaleLinear([-reach, reach], [12, SIZE - 12]);
  return (point: [number, number]) => point.map((value, axis) => scale(value - (ranges[axis]?.middle ?? 0)).toFixed(1));
}

/** Round dots, in grey for a missing observation. */
const styleOf = (kind: number | null) => ({
  ...lineStyle(0),
  colour: kind === null ? "var(--muted)" : lineStyle(kind).colour,
});

export function CloudFigure({ cloud, observations }: { cloud: VisitedStates; observations: Labels["actions"] }) {
  const place = scaleOf([...cloud.learned, ...(cloud.truth ?? [])]);
  const coloured = observations.length <= MOST_COLOURS;
  const kinds = coloured ? [...new Set(cloud.observations)].sort() : [0];
  const dots = (points: [number, number][], kind: number | null) =>
    points.map((point, step) => (!coloured || cloud.observations[step] === kind ? `M${place(point)}h0` : "")).join("");
  const sides = [
    { name: "Learned", points: cloud.learned },
    { name: "True", points: cloud.truth },
  ];
  return (
    <>
      <div class="clouds">
        {sides.map(
          ({ name, points }) =>
            points && (
              <figure key={name}>
                <figcaption>{name}</figcaption>
                <p class="axis-name upwards">Component 2</p>
                <svg
                  viewBox={`0 0 ${SIZE} ${SIZE}`}
                  role="img"
                  aria-label={`${name} states, as ${points.length} points`}
                >
                  {kinds.map((kind) => (
                    <path key={kind} d={dots(points, kind)} stroke={styleOf(kind).colour} />
                  ))}
                </svg>
                <p class="axis-name">Component 1</p>
              </figure>
            ),
        )}
      </div>
      <p class="hint">
        The axes are the two directions in which the predictions vary most (principal components). Both have the same
        scale.
      </p>
      {coloured && (
        <p class="row hint">
          Just seen:
          {kinds.map((kind) => (
            <span key={kind}>
              <Swatch style={styleOf(kind)} look="dots" />
              {kind === null ? <i>missing</i> : observations[kind]?.label}
            </span>
          ))}
        </p>
      )}
    </>
  );
}
