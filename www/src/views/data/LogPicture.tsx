import { useState } from "preact/hooks";
import type { ObservationGroup, Period, LogPicture as Picture } from "../../engine/generated/types";
import { Button } from "../../ui/Button";
import { counted, formatNumber } from "../../ui/format";
import { Table } from "../../ui/Table";
import "./log-picture.css";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 }).format;

/** The class that gives a group its colour. */
function fillOf(groups: ObservationGroup[], index: number): string {
  const kind = groups[index]?.kind;
  return `fill fill-${kind === "single" ? index : kind}`;
}

const stepsOf = ({ first, last }: Period) => [...new Set([first, last])].map(formatNumber).join("–");

/** The first steps of the first episodes, in words. */
export function Excerpts({ picture: { excerpts, groups }, episodes }: { picture: Picture; episodes: number }) {
  return (
    <>
      <dl class="excerpts">
        {excerpts.map(({ name, length, steps }, index) => (
          <div key={index}>
            <dt>
              Episode <strong>{name}</strong> <span class="hint">· {counted(length, "step")}</span>
            </dt>
            <dd>
              {steps.map(({ action, observation, group }, step) => (
                <span key={step} class="step">
                  {action !== null && (
                    <>
                      <span class="muted shortened" title={action}>
                        {action}
                      </span>{" "}
                      <span class="muted">→</span>
                    </>
                  )}
                  <i class={fillOf(groups, group)} />
                  {observation === null ? (
                    <em>missing</em>
                  ) : (
                    <span class="shortened" title={observation}>
                      {observation}
                    </span>
                  )}{" "}
                </span>
              ))}
              {length > steps.length && <span class="muted">…</span>}
            </dd>
          </div>
        ))}
      </dl>
      {episodes > excerpts.length && <p class="hint">and {counted(episodes - excerpts.length, "more episode")}</p>}
    </>
  );
}

interface Props {
  picture: Picture;
  episodes: number;
  /** For each strip, whether its episode is held out. */
  heldOut?: boolean[];
}

function Strips({ picture: { strips, groups, stepsInRow }, episodes, heldOut }: Props) {
  const which = strips.length < episodes ? `${strips.length} of the ${formatNumber(episodes)} episodes` : "";
  const cut = strips.find((strip) => strip.groups.length < strip.length)?.groups.length;
  const wraps = strips.some((strip) => strip.groups.length > stepsInRow);
  const title = `${which || (episodes > 1 ? "The episodes" : "The episode")}${cut ? `, up to step ${cut}` : ""}`;
  return (
    <figure>
      <figcaption class="hint">
        {title}
        {which && heldOut?.includes(true) === false && ". None of these is held out."}
      </figcaption>
      <div
        class={wraps ? "strips wrapped" : "strips"}
        role="img"
        aria-label="A strip for each episode, with a colour for each observation"
      >
        {strips.map(({ name, length, groups: steps }, index) => (
          <div key={index} title={`Episode ${name}: ${counted(length, "step")}`}>
            <span class="name">{name}</span>
            <span class="strip" style={{ "--steps": stepsInRow }}>
              {steps.map((group, step) => (
                <i key={step} class={fillOf(groups, group)} />
              ))}
            </span>
            <span class="held-out">{heldOut?.[index] && "held out"}</span>
          </div>
        ))}
      </div>
    </figure>
  );
}

function Rates({ picture: { periods, groups }, episodes }: Props) {
  const [asTable, setAsTable] = useState(false);
  const axis = episodes > 1 ? "Step of the episode" : "Step";
  const inWords = (period: Period) => [
    `${axis} ${stepsOf(period)}`,
    ...groups.map(({ label }, at) => `${label}: ${percent(period.shares[at] ?? 0)}`),
  ];
  return (
    <figure>
      <figcaption class="hint">
        The rate of each observation over time
        <Button kind="quiet" label="The rates as a table" pressed={asTable} onClick={() => setAsTable(!asTable)}>
          Table
        </Button>
      </figcaption>
      <div class="rates" role="img" aria-label="Stacked bars of the rates">
        <div class="shares">
          <span>100%</span>
          <span>0</span>
        </div>
        <div class="bars">
          {periods.map((period) => (
            <div
              key={period.first}
              style={{ flexGrow: period.last - period.first + 1 }}
              title={inWords(period).join("\n")}
            >
              {period.shares.map((share, group) => (
                <i key={group} class={fillOf(groups, group)} style={{ flexGrow: share }} />
              ))}
            </div>
          ))}
        </div>
        <div class="steps">
          <span>1</span>
          <span>{axis}</span>
          <span>{formatNumber(periods.at(-1)?.last)}</span>
        </div>
      </div>
      {asTable && (
        <Table
          label="The rates"
          columns={[axis, ...groups.map(({ label }) => label)]}
          rows={periods.map((period) => [stepsOf(period), ...period.shares.map((share) => percent(share))])}
        />
      )}
    </figure>
  );
}

/** Episodes as coloured strips, and the rates of the observations over time. */
export function LogPicture(props: Props) {
  const { groups } = props.picture;
  return (
    <section class="stack log-picture" aria-label="A picture of the log">
      <ul class="row" aria-label="Observations">
        {groups.map(({ kind, label, share }, index) => (
          <li key={index}>
            <i class={fillOf(groups, index)} />
            {kind === "single" ? (
              <code class="shortened" title={label}>
                {label}
              </code>
            ) : (
              <em>{label}</em>
            )}{" "}
            <span class="hint">{percent(share)}</span>
          </li>
        ))}
      </ul>
      <div class="figures">
        <Strips {...props} />
        <Rates {...props} />
      </div>
    </section>
  );
}
