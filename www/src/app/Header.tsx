import { useState } from "preact/hooks";
import { changeLink } from "../engine/links";
import icon from "../icon.svg";
import { currentRun } from "../playground/current";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Checkbox";
import { Copyable } from "../ui/Copyable";
import { Menu } from "../ui/Menu";
import { address, reading } from "./address";
import { Guarded } from "./Guarded";
import { exportTools, headerTools, shareTools, type View } from "./parts";

function Share() {
  const [paused, setPaused] = useState(false);
  const [ownSeed, setOwnSeed] = useState(false);
  const link = changeLink(address.value, { ...(paused && { paused: 1 }), ...(ownSeed && { seed: "random" }) });
  const url = location.href.split("#")[0] + link;
  return (
    <>
      <h2>Share this experiment</h2>
      <p class="hint">The link holds every setting, so whoever opens it gets the same numbers.</p>
      <Copyable label="Link" action="Copy link" text={url} />
      <div>
        <Checkbox checked={paused} onChange={setPaused}>
          Open paused, so that a class can guess first
        </Checkbox>
        <Checkbox checked={ownSeed} onChange={setOwnSeed}>
          Give each visitor a seed of their own
        </Checkbox>
      </div>
      {shareTools.map((Tool, index) => (
        <Tool key={index} url={url} />
      ))}
    </>
  );
}

function Export() {
  const run = currentRun.value;
  return (
    <>
      <h2>Export</h2>
      <p class="hint">Each chart has its own buttons for SVG, PNG and CSV.</p>
      {run && (
        <>
          <h3>The same run on the command line</h3>
          <Copyable label="Command" action="Copy" text={`psr run "${run.link}"`} />
        </>
      )}
      {exportTools.map((Tool, index) => (
        <Tool key={index} run={run} />
      ))}
    </>
  );
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

export function Header({ views, current }: { views: View[]; current: View }) {
  const linkTo = (view: View) =>
    changeLink(view.independent && reading.value?.refusal ? "#v=1" : address.value, {
      view: view === views[0] ? undefined : view.name,
    });
  return (
    <header class="masthead">
      <a class="brand" href="#v=1" title="Start again from the first experiment">
        <img src={icon} alt="" /> PSR Playground
      </a>
      <Guarded name="views">
        <nav aria-label="Views">
          {views.map((view) => (
            <a key={view.name} href={linkTo(view)} aria-current={view === current ? "page" : undefined}>
              {view.title}
            </a>
          ))}
        </nav>
      </Guarded>
      <div class="tools">
        <Guarded name="share">
          <Menu title="Share" icon="link">
            <Share />
          </Menu>
        </Guarded>
        <Guarded name="export">
          <Menu title="Export" icon="download">
            <Export />
          </Menu>
        </Guarded>
        {headerTools.map((Tool, index) => (
          <Tool key={index} />
        ))}
        <Button kind="quiet" icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
    </header>
  );
}
