import { domainFacts, domainTitle } from "../../engine/facts";
import { linkValue } from "../../state/address";
import { chosenDomains } from "../../state/choices";
import { numbered } from "./numbered";

export function Reference() {
  const [domain = ""] = chosenDomains();
  const labels = domainFacts(domain, linkValue("rewards") === "observed")?.labels;
  return (
    <details>
      <summary>What the code is given</summary>
      <div class="stack hint">
        <p>
          At each checkpoint a new <code>constructor(actions, observations)</code> gets the two counts, and{" "}
          <code>fit(episodes)</code> the data. On the test run, <code>reset()</code> starts each episode, and each step
          has <code>predict(action)</code> and then <code>observe(action, observation)</code>.
        </p>
        {labels && (
          <p>
            The actions of {domainTitle(domain)} are {numbered(labels.actions)}. Its observations are{" "}
            {numbered(labels.observations)}.
          </p>
        )}
        <p>
          A matrix is an array of rows. You have <code>zeros(2, 3)</code>, <code>sum(v)</code>,{" "}
          <code>normalise(v)</code>, <code>dot(u, v)</code>, <code>transpose(A)</code>, <code>multiply(A, B)</code>,{" "}
          <code>pinv(A)</code>, and <code>svd(A)</code>, which gives <code>values</code> and a <code>left</code> and{" "}
          <code>right</code> vector for each. <code>console.log</code> prints here, and <code>Math.random</code> follows
          the seed.
        </p>
        <p>
          A sweep can vary any line like <code>const rank = 5;</code>. The code also joins the leaderboard, under
          Papers. Ctrl+Enter runs it, and Escape and then Tab leaves the editor.
        </p>
      </div>
    </details>
  );
}
