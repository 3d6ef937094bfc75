import { useState } from "preact/hooks";
import { ShareFiles } from "../data/tools";
import { changeLink, listOf } from "../engine/links";
import { ownLessons } from "../lessons/ownLessons";
import { isSingleFile } from "../offline/singleFile";
import { QrCode } from "../present/QrCode";
import { Checkbox } from "../ui/Checkbox";
import { Copyable } from "../ui/Copyable";
import { Notice } from "../ui/Notice";
import { address, linkValue, urlOf } from "./address";
import type { View } from "./parts";

/** The parts that teachers most often restrict, by their names in `hide` and `lock`. */
const PLAYGROUND_PARTS = {
  settings: "All settings",
  domain: "The choice of world",
  learner: "The choice of learners",
  seed: "The seed",
  world: "The drawn world",
  inside: "Inside the learner",
};
const TREATMENTS = { "": "Shown", lock: "Locked", hide: "Hidden" };

/** The treatment of each part that has one. */
type Treatments = Record<string, string>;

const treatmentsInAddress = (): Treatments =>
  Object.fromEntries(["lock", "hide"].flatMap((key) => listOf(linkValue(key)).map((name) => [name, key])));

function frameOf(url: string): string {
  const frame = document.createElement("iframe");
  const attributes = { src: url, title: "PSR Playground", width: "100%", height: "720" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

interface PartsProps {
  view: View;
  chosen: Treatments;
  onChange: (chosen: Treatments) => void;
}

function Parts({ view, chosen, onChange }: PartsProps) {
  const parts = { ...(!view.independent && PLAYGROUND_PARTS), views: "The other views" };
  return Object.entries(parts).map(([name, title]) => (
    <label key={name} class="row apart">
      {title}
      <select
        value={chosen[name] ?? ""}
        onChange={(event) => onChange({ ...chosen, [name]: event.currentTarget.value })}
      >
        {Object.entries(TREATMENTS).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  ));
}

/** What someone else will miss, if they are given only the link. */
function LeftOut({ view }: { view: View }) {
  const ownLesson = view.name === "lessons" && ownLessons.value.some(({ name }) => name === linkValue("lesson"));
  return (
    <>
      {isSingleFile && (
        <Notice>This page is a file. Others need their own copy, and the part of the link from # on.</Notice>
      )}
      {ownLesson && <Notice>The link does not hold this lesson. The single file does: save it under Export.</Notice>}
      {!view.independent && <ShareFiles />}
    </>
  );
}

/** Every choice here goes into the one link, which is also given as a QR code and as a frame for a course page. */
export function Share({ view }: { view: View }) {
  const [paused, setPaused] = useState(linkValue("paused") === "1");
  const [ownSeed, setOwnSeed] = useState(false);
  const [chosen, setChosen] = useState(treatmentsInAddress);
  const list = (treatment: string) =>
    Object.keys(chosen)
      .filter((name) => chosen[name] === treatment)
      .join(",") || undefined;
  const link = changeLink(address.value, {
    paused: paused ? 1 : undefined,
    hide: list("hide"),
    lock: list("lock"),
    ...(ownSeed && { seed: "random" }),
  });
  return (
    <>
      <h2>Share this {view.independent ? "page" : "experiment"}</h2>
      <p class="hint">
        {ownSeed
          ? "The link holds every setting but the seed, so each visitor gets other numbers."
          : "The link holds every setting, so whoever opens it gets the same numbers."}
      </p>
      <LeftOut view={view} />
      <Copyable label="Link" action="Copy link" text={urlOf(link)} />
      {view.name !== "lessons" && (
        <div>
          <Checkbox checked={paused} onChange={setPaused}>
            Open paused, so that a class can guess first
          </Checkbox>
          {!view.independent && (
            <Checkbox checked={ownSeed} onChange={setOwnSeed}>
              Give each visitor a seed of their own
            </Checkbox>
          )}
        </div>
      )}
      <details>
        <summary>For a class: lock or hide controls, embed</summary>
        <div class="stack class-parts">
          <Parts view={view} chosen={chosen} onChange={setChosen} />
          <Copyable
            label="HTML for a course page"
            action="Copy iframe"
            text={frameOf(urlOf(changeLink(link, { embed: 1 })))}
          />
        </div>
      </details>
      <details>
        <summary>QR code</summary>
        <QrCode text={urlOf(link)} />
      </details>
    </>
  );
}
