import { useState } from "preact/hooks";
import { Swatch } from "../../charts/Plot";
import type { LineStyle } from "../../charts/styles";
import { learnerOf, learnerTitle } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import type { LearnerGroup, LearnerText } from "../../engine/generated/types";
import type { Changes } from "../../engine/links";
import { isCode, settingKey, sourceKey, taggedLabel } from "../../engine/links";
import { edit, isFixed, isHidden, linkValue, watchForLeaving } from "../../state/address";
import { addLearner, chosenLearners, removeLearner, shownOutline, unticked } from "../../state/choices";
import { runFileAction } from "../../state/files/runFileAction";
import { distinct, resultsOf } from "../../state/results";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Checkbox";
import { Restrictable } from "../Restrictable";
import { lineStyles } from "../results/curves";
import { changedSettings, SettingFields } from "./SettingField";

const GROUPS: Record<LearnerGroup, string> = {
  papers: "From the two papers",
  ours: "Ours",
  baselines: "Baselines",
  yours: "Yours",
};

/** An unticked learner keeps its row, so that it can be ticked again. */
const listedLearners = () => distinct([...chosenLearners(), ...unticked.value.keys()]);

/** The style of each learner that has one line in the chart. One that cannot run has none, and a swept one may have many. */
function swatches(): (label: string) => LineStyle | undefined {
  const outline = shownOutline.value;
  if (!outline) return () => undefined;
  const styleOf = lineStyles(resultsOf(outline, []), linkValue("axis") === "steps");
  return (label) => {
    const styles = distinct(outline.combinations.filter(({ learner }) => learner === label).map(styleOf));
    return styles.length === 1 ? styles[0] : undefined;
  };
}

/** Adds the learner once more, under the next free letter, with the settings that `label` has. */
function duplicate({ name, settings }: LearnerText, label: string): Changes {
  const copies = [..."bcdefghijklmnopqrstuvwxyz"].map((tag) => taggedLabel(name, tag));
  const copy = copies.find((free) => !listedLearners().includes(free)) ?? label;
  return {
    ...addLearner(copy),
    [sourceKey(copy)]: linkValue(sourceKey(label)),
    ...Object.fromEntries(settings.map(({ key }) => [settingKey(copy, key), linkValue(settingKey(label, key))])),
  };
}

function LearnerRow({ learner, label, style }: { learner: LearnerText; label: string; style?: LineStyle }) {
  const [open, setOpen] = useState(false);
  const chosen = chosenLearners().includes(label);
  const fixed = isFixed("learner");
  const changed = changedSettings(learner.settings, label);
  const restore = () =>
    edit(
      Object.fromEntries(
        changed
          .filter(({ key }) => !isFixed(settingKey(label, key)))
          .map(({ key }) => [settingKey(label, key), undefined]),
      ),
    );
  const choose = (wanted: boolean) => {
    setOpen(false);
    const addCode = async () => {
      const hasLeft = watchForLeaving();
      const actions = await import("../code/actions");
      if (!hasLeft()) await actions.addCode(label);
      if (!hasLeft() && !isFixed("panel")) await edit({ panel: "code" }, { replace: true });
    };
    if (wanted && isCode(label)) runFileAction(addCode);
    else edit(() => (wanted ? addLearner(label) : removeLearner(label)));
  };
  return (
    <li class="learner">
      <div class="learner-head">
        <Checkbox
          checked={chosen}
          title={`${label}: ${learner.about}`}
          disabled={fixed || (chosen && chosenLearners().length === 1)}
          onChange={choose}
        >
          <span>
            {learnerTitle(label)}
            {learner.year && (
              <span class="year" aria-hidden="true">
                {" "}
                {learner.year}
              </span>
            )}
          </span>
          {style && <Swatch style={style} />}
        </Checkbox>
        {!isHidden(label) && (
          <Button
            kind="quiet"
            icon={chosen ? "sliders" : "help"}
            label={`${chosen ? "Settings of" : "About"} ${label}`}
            title={chosen ? "What it does, and its settings" : "What it does"}
            expanded={open}
            onClick={() => setOpen(!open)}
          />
        )}
      </div>
      {chosen && !open && changed.length > 0 && !isHidden(label) && (
        <p class="hint changed">
          {changed.map(({ key, name }) => `${name}: ${linkValue(settingKey(label, key))}`).join(", ")}
        </p>
      )}
      {!chosen && open && <p class="hint learner-settings">{learner.about}</p>}
      {chosen && open && (
        <Restrictable name={label}>
          <div class="learner-settings">
            <p class="hint">{learner.about}</p>
            <SettingFields controls={learner.settings} owner={label} />
            <div class="row">
              <Button
                icon="plus"
                title="Run this learner twice, with different settings"
                disabled={fixed}
                onClick={() => edit(() => duplicate(learner, label))}
              >
                Add a copy
              </Button>
              {changed.length > 0 && <Button onClick={restore}>Defaults</Button>}
            </div>
          </div>
        </Restrictable>
      )}
    </li>
  );
}

export function LearnerPicker() {
  const [showAll, setShowAll] = useState(false);
  const chosen = chosenLearners();
  const [listed, styleOf] = [listedLearners(), swatches()];
  const learners = catalogue.learners.toSorted((a, b) => Number(b.featured) - Number(a.featured));
  const all = learners.flatMap((learner) =>
    [learner.name, ...listed.filter((label) => label !== learner.name && learnerOf(label) === learner).sort()].map(
      (label) => ({
        learner,
        label,
      }),
    ),
  );
  const offering = !isFixed("learner");
  const rows = all.filter(
    ({ learner, label }) =>
      chosen.includes(label) || (offering && (showAll || learner.featured || listed.includes(label))),
  );
  return (
    <section class="stack">
      <div class="row apart">
        <h2 class="eyebrow">Learners</h2>
        {offering && (showAll || rows.length < all.length) && (
          <button type="button" class="more" aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
            {showAll ? "Fewer" : `More (${all.length - rows.length})`}
          </button>
        )}
      </div>
      {Object.entries(GROUPS).map(([group, title]) => {
        const members = rows.filter(({ learner }) => learner.group === group);
        return (
          members.length > 0 && (
            <div key={group} class="learner-group">
              <h3>{title}</h3>
              <ul class="learners" aria-label={title}>
                {members.map(({ learner, label }) => (
                  <LearnerRow key={label} learner={learner} label={label} style={styleOf(label)} />
                ))}
              </ul>
            </div>
          )
        );
      })}
    </section>
  );
}
