import type { AnswerMark } from "../../../engine/generated/types";
import { formatNumber } from "../../../ui/format";

/** What a world must meet, and after a check what it has. */
export function Conditions({ conditions, mark }: { conditions: string[]; mark?: AnswerMark }) {
  return (
    <ul class="conditions">
      {conditions.map((words, index) => {
        const [count, isMet] = mark?.conditions[index] ?? [];
        return (
          <li key={words}>
            {words}
            {count !== undefined && (
              <span class={`feedback ${isMet ? "right" : "wrong"}`}>
                {" "}
                <strong>{isMet ? "met" : "not met"}</strong>, with {formatNumber(count)}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
