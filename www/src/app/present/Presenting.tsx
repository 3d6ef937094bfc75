import { useLayoutEffect, useState } from "preact/hooks";
import { changeLink } from "../../engine/links";
import { Restrictable } from "../../panels/Restrictable";
import { address, edit, linkValue, urlOf } from "../../state/address";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { useKeys } from "../../ui/useKeys";
import { classLink } from "../menus/classLink";
import { LocalLinkNotice } from "../menus/LocalLinkNotice";
import type { View } from "../View";
import "./present.css";

const QrCode = lazy(() => import("../menus/QrCode").then((module) => module.QrCode));

/** The whole address of a link, for someone with a screen of their own. */
const ordinaryUrl = (link: string) => urlOf(changeLink(link, { present: undefined, embed: undefined }));

/** Presses a button of whichever run bar is on the page, so that the keys serve every view and respect its locks. */
const press = (selector: string) => () => document.querySelector<HTMLElement>(`.run-bar ${selector}`)?.click();

function toggleFullScreen(): void {
  // A frame may be denied the full screen, and then stays as it is.
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );
}

function Projector({ view }: { view: View }) {
  const [showsCode, setShowsCode] = useState(false);
  const [showsSettings, setShowsSettings] = useState(false);
  useLayoutEffect(() => void document.documentElement.toggleAttribute("data-settings", showsSettings), [showsSettings]);
  const commands = [
    { key: " ", sign: "Space", name: "Run or pause", act: press(".primary") },
    { key: "n", sign: "N", name: "Next step", act: press("[aria-label=Step]") },
    { key: "r", sign: "R", name: "Reset", act: press("[aria-label=Reset]") },
    { key: "s", sign: "S", name: "Settings", act: () => setShowsSettings(!showsSettings) },
    { key: "q", sign: "Q", name: "QR code", act: () => setShowsCode(!showsCode) },
    { key: "f", sign: "F", name: "Full screen", act: toggleFullScreen },
    {
      key: "escape",
      sign: "Esc",
      name: "Leave",
      act: () => (showsCode ? setShowsCode(false) : edit({ present: undefined })),
    },
  ];
  useKeys(Object.fromEntries(commands.map(({ key, act }) => [key, act])));
  return (
    <>
      <nav class="row projector-keys" aria-label="Projector keys">
        {commands.map(({ key, sign, name, act }) => (
          <Button key={key} kind="quiet" onClick={act}>
            <kbd>{sign}</kbd> {name}
          </Button>
        ))}
      </nav>
      {showsCode && (
        <div class="card stack projected-code">
          <LocalLinkNotice />
          <QrCode text={ordinaryUrl(classLink(view).link)} />
        </div>
      )}
    </>
  );
}

/** Applies `present=1` and `embed=1`, which restyle the whole page. */
export function Presenting({ view }: { view: View }) {
  const [presenting, embedded] = [linkValue("present") === "1", linkValue("embed") === "1"];
  useLayoutEffect(() => {
    document.documentElement.toggleAttribute("data-present", presenting);
    document.documentElement.toggleAttribute("data-embed", embedded);
  }, [presenting, embedded]);
  return (
    <>
      {presenting && <Projector view={view} />}
      {embedded && (
        <a class="way-out" href={ordinaryUrl(address.value)} target="_blank" rel="noopener">
          Open in PSR Playground
        </a>
      )}
    </>
  );
}

export function PresentButton() {
  return (
    <Restrictable name="present">
      <span class="wide-only">
        <Button
          kind="quiet"
          icon="screen"
          label="Present"
          title="Present: large type and keyboard control, for a projector"
          onClick={() => edit({ present: 1 })}
        />
      </span>
    </Restrictable>
  );
}
