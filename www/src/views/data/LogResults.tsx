import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { AnalysisPanel } from "../../panels/findings/AnalysisPanel";
import { checkedLink, edit, isHidden, linkValue, openLink } from "../../state/address";
import { analysisOf } from "../../state/analyses/analyses";
import type { LogAnalysis } from "../../state/analyses/LogAnalysis";
import { analysisLink, comparisonLink } from "../../state/files/logLinks";
import { showsAnalysis } from "../../state/files/shown";
import { Segmented } from "../../ui/Segmented";

const [FIRST, COMPARISON] = ["findings", "compare"];
const TABS = [
  { value: FIRST, label: "Findings" },
  { value: "states", label: "States" },
  { value: "timeline", label: "Timeline" },
  { value: "reliability", label: "How sure" },
  { value: "use", label: "Use it" },
  { value: COMPARISON, label: "Compare learners" },
];

/** The address's analysis. It stays while a new address of the same log is being read. */
function useAnalysis(log: string): LogAnalysis | undefined {
  const [checked, held] = [checkedLink.value, useRef<{ checked: unknown; analysis?: LogAnalysis }>(undefined)];
  if (checked && checked !== held.current?.checked) {
    const { isAnalysis, domains } = checked.outline ?? {};
    const isOwn = isAnalysis && domains?.[0] === log;
    held.current = { checked, analysis: isOwn ? analysisOf(log, linkValue("seed") ?? "") : undefined };
  }
  const analysis = held.current?.analysis;
  return analysis?.domain === log ? analysis : undefined;
}

/** What was found in a log, in tabs. The last has the `comparison` of learners. */
export function LogResults({ log, comparison }: { log: string; comparison: ComponentChildren }) {
  const analysis = useAnalysis(log);
  const tab = showsAnalysis() ? (linkValue("tab") ?? FIRST) : COMPARISON;
  const isTooShort = analysis?.results.value?.length === 0;
  const tabs = TABS.filter(({ value }) => !isTooShort || [FIRST, COMPARISON, tab].includes(value));
  const choose = (chosen: string) => {
    const changes = { tab: chosen === FIRST ? undefined : chosen };
    if (chosen === tab) return;
    if (chosen === COMPARISON) openLink(comparisonLink(log));
    else if (tab === COMPARISON) openLink(analysisLink(log, changes));
    else edit(changes);
  };
  return (
    <>
      {!isHidden("verdict") && (
        <Segmented label="What to show of the log" options={tabs} value={tab} onChange={choose} />
      )}
      {tab === COMPARISON ? comparison : analysis && <AnalysisPanel key={analysis.key} analysis={analysis} tab={tab} />}
    </>
  );
}
