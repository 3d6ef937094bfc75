import { catalogue } from "../../engine/generated/catalogue";
import type { PredictionRow, StateCard } from "../../engine/generated/types";
import { counted, formatPercent } from "../../ui/format";
import "./state-cards.css";

export const Swatch = ({ colour }: { colour: string }) => <span class="swatch" style={{ background: colour }} />;

function Prediction({ words, outcomes }: PredictionRow) {
  return (
    <li>
      <span class="hint">{words}</span>
      <span class="bar" aria-hidden="true">
        {outcomes.map(({ observation, chance, colour }) => (
          <span key={observation} style={{ width: `${100 * chance}%`, background: colour }} />
        ))}
      </span>
    </li>
  );
}

interface Props {
  cards: StateCard[];
  /** Lets the states be named. `names` are as they were typed. */
  naming?: { names: string[]; onName: (place: number, name: string) => void };
}

/** Each state, or group of states: its share, its stay, what it predicts and where it leads. */
export function StateCards({ cards, naming }: Props) {
  const kind = cards.some(({ members }) => members > 1) ? "Group" : "State";
  return (
    <ul class="state-cards" aria-label="The states">
      {cards.map(
        ({ title, colour, members, share, stay, emissions, predictions, leads, is_start, is_doubtful }, place) => (
          <li key={place} class="stack">
            <div class="row">
              <Swatch colour={colour} />
              {naming ? (
                <input
                  aria-label={`Name of ${kind.toLowerCase()} ${place + 1}`}
                  placeholder={is_start ? "Start" : `${kind} ${place + 1}`}
                  maxLength={catalogue.longestStateName}
                  value={naming.names[place] ?? ""}
                  onInput={(event) => naming.onName(place, event.currentTarget.value)}
                />
              ) : (
                <strong>{title}</strong>
              )}
            </div>
            <p>
              {kind === "Group" && `${counted(members, "state")}, with `}
              {formatPercent(share)} of the steps. Lasts {stay}.
            </p>
            <ul aria-label="What it predicts">
              {emissions && <Prediction {...emissions} />}
              {predictions.map((row) => (
                <Prediction key={row.action} {...row} />
              ))}
            </ul>
            {leads && <p class="hint">{leads}</p>}
            {is_doubtful && <strong>Doubtful: refits do not find it again.</strong>}
          </li>
        ),
      )}
    </ul>
  );
}
