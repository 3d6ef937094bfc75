import { builtInDomain, domainFacts, domainTitle, trueDimension } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import { listText } from "../../engine/links";
import { ask, userSources } from "../../engine/pool";
import { edit, isFixed, linkValue } from "../../state/address";
import { chooseDomain, chosenDomains } from "../../state/choices";
import { distinct } from "../../state/results";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Checkbox";
import { counted } from "../../ui/format";
import { useAnswer } from "../../ui/useAnswer";
import { Restrictable } from "../Restrictable";
import "./world-picker.css";

function Facts({ domain }: { domain: string }) {
  const rewardsObserved = linkValue("rewards") === "observed";
  const [facts, about] = [domainFacts(domain, rewardsObserved), builtInDomain(domain)];
  const dimension = facts?.states ? trueDimension(domain, rewardsObserved) : undefined;
  const sizes = facts && [
    counted(facts.labels.actions.length, "action"),
    counted(facts.labels.observations.length, "observation"),
    ...(dimension ? [`dimension ${dimension}`] : []),
  ];
  return (
    <>
      {about && (
        <p class="hint" title={about.source}>
          {about.about}
        </p>
      )}
      <p class="facts">{sizes?.map((size, index) => [index > 0 && " · ", <span key={size}>{size}</span>])}</p>
    </>
  );
}

/** There is none for a world that the builder cannot show. */
export function OpenInBuilder({ domain }: { domain: string }) {
  const { value: world, stale } = useAnswer(
    () => ask(builtInDomain(domain) ? "startingWorld" : "builtWorld", domain),
    [domain, userSources.value.get(domain)],
  );
  if (!world || stale || isFixed("domain") || isFixed("views")) return null;
  const open = () => import("../../state/builder/editing").then(({ openInBuilder }) => openInBuilder(domain));
  return (
    <Button kind="quiet" onClick={open}>
      Open in the builder
    </Button>
  );
}

export function WorldPicker() {
  const chosen = chosenDomains();
  const names = distinct([...catalogue.domains.map(({ name }) => name), ...userSources.value.keys(), ...chosen]);
  const [only] = chosen.length === 1 ? chosen : [];
  const toggle = (name: string, wanted: boolean) =>
    edit(() => ({
      domain: listText(names.filter((other) => (other === name ? wanted : chosenDomains().includes(other)))),
    }));
  return (
    <section class="stack">
      <div class="row apart world-head">
        <h2 class="eyebrow">World</h2>
        {only && <OpenInBuilder domain={only} />}
      </div>
      <Restrictable name="domain">
        <select
          class="world"
          aria-label="World"
          value={only ?? ""}
          onChange={(event) => edit(chooseDomain(event.currentTarget.value))}
        >
          {!only && (
            <option value="" disabled>
              {chosen.length > 0 ? counted(chosen.length, "world") : "Choose a world"}
            </option>
          )}
          {names.map((name) => (
            <option key={name} value={name}>
              {domainTitle(name)}
            </option>
          ))}
        </select>
      </Restrictable>
      {only && <Facts domain={only} />}
      <Restrictable name="domain">
        <details>
          <summary>Compare several</summary>
          {names.map((name) => (
            <Checkbox
              key={name}
              checked={chosen.includes(name)}
              disabled={name === only}
              onChange={(wanted) => toggle(name, wanted)}
            >
              {domainTitle(name)}
            </Checkbox>
          ))}
        </details>
      </Restrictable>
    </section>
  );
}
