import { useState } from "preact/hooks";
import { changeLink } from "../../engine/links";
import { urlOf } from "../../state/address";
import { Checkbox } from "../../ui/Checkbox";
import { Copyable } from "../../ui/Copyable";
import type { View } from "../View";
import { type ClassLink, choose, chooseTreatment, classLink } from "./classLink";
import { ShareFiles } from "./fileTools";
import { LessonInLink } from "./LessonInLink";
import { LocalLinkNotice } from "./LocalLinkNotice";
import { QrCode } from "./QrCode";
import { UnrunEdits } from "./UnrunEdits";

const TREATMENTS = { "": "Shown", lock: "Locked", hide: "Hidden" };

function frameOf(url: string): string {
  const frame = document.createElement("iframe");
  const attributes = { src: url, title: "PSR Playground", width: "100%", height: "720" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

function Parts({ parts, treatments }: ClassLink) {
  return Object.entries(parts).map(([name, title]) => (
    <label key={name} class="row apart">
      {title}
      <select value={treatments[name] ?? ""} onChange={(event) => chooseTreatment(name, event.currentTarget.value)}>
        {Object.entries(TREATMENTS).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  ));
}

/** Every choice here goes into the one link, which is also given as a QR code and as a frame for a course page. */
export function Share({ view }: { view: View }) {
  const forClass = classLink(view);
  const { link, paused, ownSeed, treatments } = forClass;
  const [restrictedAtFirst] = useState(Object.values(treatments).some(Boolean));
  return (
    <>
      <h2>Share this {view.independent ? "page" : "experiment"}</h2>
      <p class="hint">
        {ownSeed
          ? "The link holds every setting but the seed, so each visitor gets other numbers."
          : "The link holds every setting, so whoever opens it gets the same numbers."}
      </p>
      <UnrunEdits />
      <LocalLinkNotice />
      {view.name === "lessons" && <LessonInLink />}
      {!view.independent && <ShareFiles />}
      <Copyable label="Link" action="Copy link" text={urlOf(link)} />
      {paused !== undefined && (
        <div>
          <Checkbox checked={paused} onChange={(paused) => choose({ paused })}>
            Open paused, so that a class can guess first
          </Checkbox>
          {ownSeed !== undefined && (
            <Checkbox checked={ownSeed} onChange={(ownSeed) => choose({ ownSeed })}>
              Give each visitor a seed of their own
            </Checkbox>
          )}
        </div>
      )}
      <details open={restrictedAtFirst}>
        <summary>For a class: lock or hide controls, embed</summary>
        <div class="stack class-parts">
          <Parts {...forClass} />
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
