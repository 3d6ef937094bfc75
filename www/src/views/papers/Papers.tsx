import { catalogue } from "../../engine/generated/catalogue";
import { ask } from "../../engine/pool";
import { Restrictable } from "../../panels/Restrictable";
import { edit, isHidden, linkValue } from "../../state/address";
import { Notice } from "../../ui/Notice";
import { Segmented } from "../../ui/Segmented";
import { useAnswer } from "../../ui/useAnswer";
import { ClaimCard } from "./ClaimCard";
import { ClaimList, NO_CLAIM } from "./ClaimList";
import { StudyCard } from "./StudyCard";
import { lastSize, lastStudy } from "./studyRuns";
import "./papers.css";

/** An address that names no claim, study or size leads back to the study that was on show last. */
export function Papers() {
  const { value: claims } = useAnswer(() => ask("claims"), []);
  const claimName = linkValue("claim");
  const claim = claims?.find(({ name }) => name === claimName);
  const named = Boolean(linkValue("study") || linkValue("size"));
  const wanted = claim?.study ?? (named ? linkValue("study") : lastStudy());
  const text = catalogue.studies.find(({ name }) => name === wanted) ?? catalogue.studies[0];
  if (!text) return null;
  const size = named ? (linkValue("size") === "full" ? "full" : "quick") : lastSize(text.name);
  const own = claims?.filter(({ study }) => study === text.name) ?? [];
  return (
    <div class="papers stack">
      <Restrictable name="study">
        <Segmented
          label="Study"
          options={catalogue.studies.map(({ name, tab }) => ({ value: name, label: tab }))}
          value={text.name}
          onChange={(name) => edit({ study: name, size: lastSize(name), ...NO_CLAIM })}
        />
      </Restrictable>
      {claimName && claims && !claim && <Notice problem>The link's claim, “{claimName}”, is not one of ours.</Notice>}
      <div class="with-claims">
        {claim && <ClaimCard key={claim.name} claim={claim} study={text} />}
        {!claim && (claims || !claimName) && <StudyCard text={text} size={size} named={named} />}
        {text.name !== "leaderboard" && !isHidden("claims") && <ClaimList claims={own} shown={claim} />}
      </div>
    </div>
  );
}
