import { useState } from "preact/hooks";
import { changeLink, listOf, pairsOf } from "../engine/links";
import { Copyable } from "../ui/Copyable";
import { QrCode } from "./QrCode";

/** The parts that teachers most often restrict, by their names in `hide` and `lock`. */
const PARTS = {
  settings: "All settings",
  domain: "The choice of world",
  learner: "The choice of learners",
  seed: "The seed",
  world: "The drawn world",
  inside: "Inside the learner",
  views: "The other views",
};
const TREATMENTS = { "": "Shown", lock: "Locked", hide: "Hidden" };

function listedIn(url: string): Record<string, string> {
  const lists = pairsOf(url).filter(([key]) => key === "lock" || key === "hide");
  return Object.fromEntries(lists.flatMap(([key, names]) => listOf(names).map((name) => [name, key])));
}

function frameOf(url: string): string {
  const frame = document.createElement("iframe");
  const attributes = { src: url, title: "PSR Playground", width: "100%", height: "720" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** The link as a QR code, with parts locked or hidden, and as a frame for a course page. */
export function ClassLink({ url }: { url: string }) {
  const [chosen, setChosen] = useState(listedIn(url));
  const [page] = url.split("#");
  const list = (treatment: string) =>
    Object.keys(chosen)
      .filter((name) => chosen[name] === treatment)
      .join(",") || undefined;
  const link = changeLink(url, { hide: list("hide"), lock: list("lock") });
  return (
    <>
      <details>
        <summary>For a class: lock or hide controls, embed</summary>
        <div class="stack">
          <div class="class-parts">
            {Object.entries(PARTS).map(([name, title]) => (
              <label key={name} class="row apart">
                {title}
                <select
                  value={chosen[name] ?? ""}
                  onChange={(event) => setChosen({ ...chosen, [name]: event.currentTarget.value })}
                >
                  {Object.entries(TREATMENTS).map(([value, words]) => (
                    <option key={value} value={value}>
                      {words}
                    </option>
                  ))}
                </select>
              </label>
            ))}
          </div>
          <Copyable label="Link for a class" action="Copy class link" text={page + link} />
          <Copyable
            label="HTML for a course page"
            action="Copy iframe"
            text={frameOf(page + changeLink(link, { embed: 1 }))}
          />
        </div>
      </details>
      <details>
        <summary>QR code</summary>
        <QrCode text={page + link} />
      </details>
    </>
  );
}
