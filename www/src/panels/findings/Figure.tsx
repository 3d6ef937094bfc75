import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { AnalysisState, Drawing, FigureOptions } from "../../engine/generated/types";
import { askAboutAnalysis } from "../../engine/pool";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useLatestAnswer } from "../../ui/useLatestAnswer";
import { useWidth } from "../../ui/useWidth";
import { Drawn } from "./Drawn";
import { FigureExport } from "./FigureExport";

/** The page's font size at which a figure's pixels are the screen's. On a projector the whole figure grows. */
const USUAL_FONT = 14;

interface Props extends Pick<FigureOptions, "kind" | "steps" | "marked" | "episode" | "action"> {
  state: AnalysisState;
  /** Puts controls round the picture. */
  children?: (picture: ComponentChildren, drawing: Drawing) => ComponentChildren;
}

/** One of the engine's figures, as wide as its place. It is left out where the log has no such figure. */
export function Figure({ state, children = (picture) => picture, ...subject }: Props) {
  const { ref, width, fontSize } = useWidth<HTMLElement>();
  const [exporting, setExporting] = useState(false);
  const options = { ...subject, width: (width * USUAL_FONT) / fontSize, onPaper: false };
  const { value: drawing, error } = useLatestAnswer(
    async () => (width > 0 ? askAboutAnalysis("figure", state, options) : undefined),
    [state, JSON.stringify(options)],
  );
  return (
    <figure ref={ref} class="drawing" data-absent={drawing === null}>
      {error && <Notice problem>{error}</Notice>}
      {drawing && children(<Drawn drawing={drawing} />, drawing)}
      {drawing && (
        <Button kind="quiet" icon="download" label={`Export: ${drawing.title}`} onClick={() => setExporting(true)} />
      )}
      {drawing && exporting && (
        <FigureExport state={state} options={options} shown={drawing} onClose={() => setExporting(false)} />
      )}
    </figure>
  );
}
