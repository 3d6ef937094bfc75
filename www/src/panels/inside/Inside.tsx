import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { builtInDomain, factsAsSeen, learnerTitle } from "../../engine/facts";
import { isCode } from "../../engine/links";
import type { FocusTrial } from "../../state/runs/FocusTrial";
import { useVisibleAnswer } from "../../state/runs/useFocusAnswer";
import { CollapsibleCard } from "../../ui/CollapsibleCard";
import { lazy } from "../../ui/lazy";
import { Notice } from "../../ui/Notice";
import { IconKey } from "../world/TestChips";
import "./inside.css";

const PanelFigure = lazy(() => import("./figures/PanelFigure").then((module) => module.PanelFigure));
const CloudFigure = lazy(() => import("./figures/CloudFigure").then((module) => module.CloudFigure));
const LocatedFigure = lazy(() => import("./figures/LocatedFigure").then((module) => module.LocatedFigure));
const PickTests = lazy(() => import("./PickTests").then((module) => module.PickTests));

const SETS_JUDGED = 30;
const MOST_PICTURED_STATES = 24;

interface Props {
  focus: FocusTrial;
  /** The figures to show, by their ids. Without it, all are shown. */
  only?: string[];
}

interface PartProps {
  focus: FocusTrial;
  watching: boolean;
}

function Tile({ title, caption, children }: { title: string; caption: string; children: ComponentChildren }) {
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      <p class="hint">{caption}</p>
      {children}
    </section>
  );
}

function Snapshot({ focus, watching, only }: PartProps & Props) {
  const { value: panels, error } = useVisibleAnswer(focus, watching, () => focus.call("snapshot"));
  const tiles = useMemo(
    () =>
      panels
        ?.filter(({ id }) => only?.includes(id) ?? true)
        .map((panel) => (
          <Tile key={panel.id} {...panel}>
            <PanelFigure {...panel} domain={focus.combination.domain} />
          </Tile>
        )),
    [panels, String(only)],
  );
  return error ? <Notice problem>{error}</Notice> : tiles;
}

function VisitedStates({ focus, watching }: PartProps) {
  const cloud = useVisibleAnswer(focus, watching, () => focus.call("visitedStates")).value;
  const observations = factsAsSeen(focus.combination)?.labels.observations;
  const caption = `Each dot is the state after one step of a walk, placed by what it predicts: dots that lie close expect the same future.${cloud?.truth ? " A good model's dots fall where the true ones do." : ""}`;
  const figure = useMemo(
    () => cloud && observations && <CloudFigure cloud={cloud} observations={observations} />,
    [cloud, observations],
  );
  if (cloud === undefined) return null;
  return (
    <Tile title="The states it visits" caption={caption}>
      {figure}
      {cloud === null && <p class="muted">{learnerTitle(focus.combination.learner)} has no model yet.</p>}
    </Tile>
  );
}

const MAP_NOTES: Record<string, string> = {
  hallway2: " A cell has a circle for each heading.",
  "t-maze": " A place has a circle for each side that the cheese may be on.",
};

function LocatedStates({ focus, watching }: PartProps) {
  const located = useVisibleAnswer(focus, watching, () => focus.call("locatedStates")).value;
  const [{ domain }, names] = [focus.combination, factsAsSeen(focus.combination)?.states];
  const figure = useMemo(
    () => located && names && <LocatedFigure domain={domain} located={located} names={names} />,
    [located, names],
  );
  // A built-in world has a map, or few states.
  if (!located || (!builtInDomain(domain) && located.shares.length > MOST_PICTURED_STATES)) return null;
  const { count, colours } = located;
  const each = count > colours.length ? `a group of the ${count} learned states` : `one of the ${count} learned states`;
  const caption = `Each circle is a true state of the world, and each colour is ${each}. Where two circles have one colour, the model does not tell them apart.${MAP_NOTES[domain] ?? ""}`;
  return (
    <Tile title="States on the map" caption={caption}>
      {figure}
    </Tile>
  );
}

/** Only a finished search has candidates that stay the same. */
function Picking({ focus, watching }: PartProps) {
  const finished = useMemo(() => computed(() => focus.report.value?.finished === true), [focus]).value;
  const testCandidates = useVisibleAnswer(focus, watching && finished, () =>
    focus.call("testCandidates", SETS_JUDGED),
  ).value;
  if (!testCandidates) return null;
  const caption = "The search sees only its own score. Pick tests by hand, and compare both that and the true error.";
  return (
    <Tile title="Beat the search" caption={caption}>
      <PickTests focus={focus} testCandidates={testCandidates} watching={watching && finished} />
    </Tile>
  );
}

/** The focus trial's learner as it is right now, in whatever figures it offers. */
export function Inside({ focus, only }: Props) {
  const shows = (id: string) => only?.includes(id) ?? true;
  if (isCode(focus.combination.learner)) return null;
  const labels = factsAsSeen(focus.combination)?.labels;
  return (
    <CollapsibleCard title="Inside the learner">
      {(watching) => (
        <>
          <div class="inside-panels">
            <Snapshot focus={focus} watching={watching} only={only} />
            {shows("beat-the-search") && <Picking focus={focus} watching={watching} />}
            {shows("states-on-the-map") && <LocatedStates focus={focus} watching={watching} />}
            {shows("the-states-it-visits") && <VisitedStates focus={focus} watching={watching} />}
          </div>
          {labels && <IconKey domain={focus.combination.domain} labels={labels} />}
        </>
      )}
    </CollapsibleCard>
  );
}
