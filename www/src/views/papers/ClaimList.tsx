import type { Claim, ClaimVerdict } from "../../engine/generated/types";
import type { Changes } from "../../engine/links";
import { Restrictable } from "../../panels/Restrictable";
import { edit, isFixed } from "../../state/address";
import { manualLink } from "../../state/manualLink";
import { Button } from "../../ui/Button";
import { Icon, type IconName } from "../../ui/Icon";

/** The changes that take a claim out of a link. */
export const NO_CLAIM: Changes = { claim: undefined, repair: undefined };

const VERDICTS: Record<ClaimVerdict, { words: string; icon: IconName }> = {
  holds: { words: "Holds", icon: "check" },
  "in-part": { words: "Holds in part", icon: "minus" },
  fails: { words: "Does not hold", icon: "close" },
  open: { words: "Still open", icon: "question" },
};

export function Verdict({ claim: { verdict } }: { claim: Claim }) {
  return (
    <span class="claim-verdict" data-verdict={verdict}>
      <Icon name={VERDICTS[verdict].icon} />
      {VERDICTS[verdict].words}
    </span>
  );
}

/** What a paper says of one table or figure. A button that is pressed again leads back to that. */
export function ClaimList({ claims, shown }: { claims: Claim[]; shown?: Claim }) {
  const toggle = (claim: Claim) =>
    edit({ ...NO_CLAIM, study: claim.study, claim: claim === shown ? undefined : claim.name });
  return (
    <section class="card stack claims" aria-label="The paper’s claims">
      <div>
        <h2>What the paper claims</h2>
        <p class="hint">In our words. Each verdict is about the method as we read it.</p>
      </div>
      <Restrictable name="claims">
        <ul>
          {claims.map((claim) => (
            <li key={claim.name}>
              <p>{claim.says}</p>
              <div class="row apart">
                <Verdict claim={claim} />
                <Button kind="quiet" icon="play" pressed={claim === shown} onClick={() => toggle(claim)}>
                  Show it<span class="visually-hidden">: {claim.says}</span>
                </Button>
              </div>
            </li>
          ))}
        </ul>
      </Restrictable>
      {claims[0] && !isFixed("views") && (
        <a class="hint" href={manualLink(claims[0].manual[0])}>
          All our measurements, in the manual
        </a>
      )}
    </section>
  );
}
