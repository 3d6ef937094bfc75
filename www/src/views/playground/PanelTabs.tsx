import type { ComponentChildren } from "preact";
import { domainFacts } from "../../engine/facts";
import { isCode, keyParts, pairsOf } from "../../engine/links";
import { CodeBox, showsCode } from "../../panels/code/lazyParts";
import { type NamedPanel, sidePanels, widePanels } from "../../panels/list";
import { Restrictable } from "../../panels/Restrictable";
import { FocusPicker } from "../../panels/run/CoreTests";
import { address, edit, isHidden, isLocked, linkValue } from "../../state/address";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import type { Run } from "../../state/runs/Run";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { lazy } from "../../ui/lazy";
import { Tabs } from "../../ui/Tabs";

interface PanelTab {
  /** The value of `panel` in a link. */
  name: string;
  title: string;
  panels: NamedPanel[];
  /** Why there is nothing to show, if so. */
  whyEmpty?: (focus: FocusTrial) => string | false;
}

const coreTests = lazy(() => import("../../panels/world/CoreTestList").then((module) => module.CoreTestList));
const panel = (name: string) => widePanels.filter((one) => one.name === name);

const TABS: PanelTab[] = [
  { name: "world", title: "World", panels: [...sidePanels, { name: "tests", Component: coreTests }] },
  {
    name: "inside",
    title: "Inside",
    panels: panel("inside"),
    whyEmpty: ({ combination }) =>
      isCode(combination.learner) &&
      "The page sees only the predictions of your code. Show another learner to look inside it.",
  },
  { name: "ask", title: "Ask", panels: panel("ask") },
  {
    name: "act",
    title: "Act",
    panels: panel("plan"),
    whyEmpty: ({ combination }) =>
      domainFacts(combination.domain)?.simulated === false &&
      "A log is a record, so a plan cannot be tried in it. Choose a world to act in.",
  },
  { name: "why", title: "Why it fails", panels: panel("why") },
];
const CODE_TAB: PanelTab = { name: "code", title: "Code", panels: [] };
const ERRORS_TAB: PanelTab = { name: "errors", title: "Errors", panels: [] };

const isPlanning = () => pairsOf(address.value).some(([key]) => keyParts(key).owner === "plan");

function shownTabs(withErrors: boolean): PanelTab[] {
  const isShown = ({ name, panels }: PanelTab) =>
    name === "world"
      ? !isHidden("side") && !(isHidden("world") && isHidden("tests") && isHidden("verdict"))
      : panels.some((one) => !isHidden(one.name));
  return [...(withErrors ? [ERRORS_TAB] : []), ...(showsCode() ? [CODE_TAB] : []), ...TABS.filter(isShown)];
}

/** The tab that the address names, or else Act while there is planning, or else the first. */
export function openTab(withErrors = false): string | undefined {
  const names = shownTabs(withErrors).map(({ name }) => name);
  // `hide` and `lock` call Act `plan`, so `panel` takes that too.
  const asked = linkValue("panel")?.replace("plan", "act");
  const first = linkValue("embed") === "1" && isHidden("side") ? undefined : names[0];
  return [asked, isPlanning() ? "act" : undefined, first].find((name) => name && names.includes(name));
}

function Content({ tab, run }: { tab: PanelTab; run?: Run }) {
  const focus = run?.focus.value;
  if (tab === CODE_TAB) return <CodeBox run={run} />;
  if (!run || !focus) return null;
  const reason = tab.whyEmpty?.(focus);
  if (reason) return <p class="muted">{reason}</p>;
  return tab.panels.map(({ name, Component }) => (
    <Restrictable key={name} name={name}>
      <ErrorBoundary>
        <Component run={run} focus={focus} />
      </ErrorBoundary>
    </Restrictable>
  ));
}

/** One view of the trial in focus at a time. Where there is no room beside them, the chart of `errors` is a tab too. */
export function PanelTabs({ run, errors }: { run?: Run; errors?: ComponentChildren }) {
  const withErrors = errors !== undefined;
  const [open, focus] = [openTab(withErrors), run?.focus.value];
  if (!open) return null;
  const tabs = shownTabs(withErrors).map((tab) => ({
    name: tab.name,
    title: tab.title,
    content: tab === ERRORS_TAB ? errors : <Content tab={tab} run={run} />,
    // Planning goes on, and code gets its source, whichever tab is open.
    eager: tab === CODE_TAB || (tab.name === "act" && isPlanning()),
  }));
  return (
    <section class="card side" aria-label="A closer look">
      <Tabs
        label="Panels"
        tabs={tabs}
        open={open}
        onOpen={(name) => edit({ panel: name }, { replace: true })}
        locked={isLocked("panel")}
        bare={isHidden("panel") || linkValue("embed") === "1"}
      >
        {run && focus && open !== "code" && open !== "errors" && !isHidden("side") && (
          <Restrictable name="focus">
            <FocusPicker run={run} focus={focus} />
          </Restrictable>
        )}
      </Tabs>
    </section>
  );
}
