import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Drawing } from "../../engine/generated/types";
import { askAboutAnalysis } from "../../engine/pool";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { useLatestAnswer } from "../../ui/useLatestAnswer";
import { Figure } from "./Figure";
import { type Span, spanFrom, zoomed } from "./span";
import type { Shown } from "./types";

const ZOOM = 2.5;
/** So much scrolling, in pixels, zooms by a factor of e. */
const WHEEL_PIXELS = 300;
/** The share of the span that an arrow key moves by. */
const KEY_MOVE = 0.2;

interface ViewProps {
  drawing: Drawing;
  span: Span;
  steps: number;
  onSpan: (span: Span) => void;
  onPoint: (place?: number) => void;
  children: ComponentChildren;
}

/** Lets a picture of some steps be dragged, scrolled and moved by keys. */
function Movable({ drawing, span, steps, onSpan, onPoint, children }: ViewProps) {
  const [[start, end], [left, right]] = [span, drawing.xRange];
  const length = end - start;
  const grip = useRef<{ share: number; start: number }>(undefined);
  const shareAt = ({ clientX, currentTarget }: { clientX: number; currentTarget: Element }) => {
    const box = currentTarget.getBoundingClientRect();
    return (((clientX - box.left) * drawing.width) / box.width - left) / (right - left);
  };
  const point = (share: number) => onPoint(share >= 0 && share < 1 ? start + Math.floor(share * length) : undefined);
  const moved = (share: number) => spanFrom(start + share * length, length, steps);
  const byKey: Record<string, Span> = {
    ArrowLeft: moved(-KEY_MOVE),
    ArrowRight: moved(KEY_MOVE),
    Home: spanFrom(0, length, steps),
    End: spanFrom(steps, length, steps),
    "+": zoomed(span, 1 / ZOOM, 0.5, steps),
    "=": zoomed(span, 1 / ZOOM, 0.5, steps),
    "-": zoomed(span, ZOOM, 0.5, steps),
  };
  return (
    <div
      class="movable"
      role="slider"
      tabIndex={0}
      aria-label="Timeline. Arrow keys move it, and plus and minus zoom"
      aria-valuemin={0}
      aria-valuemax={steps - length}
      aria-valuenow={start}
      aria-valuetext={`Steps ${formatNumber(start + 1)} to ${formatNumber(end)}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { share: shareAt(event), start };
        point(shareAt(event));
      }}
      onPointerMove={(event) => {
        const held = grip.current;
        if (held) onSpan(spanFrom(held.start + (held.share - shareAt(event)) * length, length, steps));
        else point(shareAt(event));
      }}
      onLostPointerCapture={() => (grip.current = undefined)}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && onPoint()}
      onDblClick={(event) => onSpan(zoomed(span, 1 / ZOOM, shareAt(event), steps))}
      onWheel={(event) => {
        const { deltaX, deltaY } = event;
        const next =
          Math.abs(deltaX) > Math.abs(deltaY)
            ? moved(deltaX / (right - left))
            : zoomed(span, Math.exp(deltaY / WHEEL_PIXELS), shareAt(event), steps);
        // With the whole log in view, scrolling on is for the page.
        if (length < steps || next[1] - next[0] < steps) event.preventDefault();
        onSpan(next);
      }}
      onKeyDown={(event) => {
        const next = event.ctrlKey || event.metaKey || event.altKey ? undefined : byKey[event.key];
        if (!next) return;
        event.preventDefault();
        onSpan(next);
        onPoint(Math.floor((next[0] + next[1]) / 2));
      }}
    >
      {children}
    </div>
  );
}

/** When the log was in each state, from all of its episodes down to single steps. */
export function Timeline({ analysis, state, findings: { steps } }: Shown) {
  const span = analysis.span.value ?? [0, steps];
  const [[start, end], [place, setPlace]] = [span, useState<number>()];
  const words = useLatestAnswer(
    async () => (place === undefined ? undefined : askAboutAnalysis("stepWords", state, place)),
    [state, place],
  ).value;
  const show = (span?: Span) => (analysis.span.value = span);
  const zoom = (factor: number) => show(zoomed(span, factor, 0.5, steps));
  return (
    <>
      <div class="stack timeline">
        <div class="row">
          <Button icon="plus" label="Zoom in" onClick={() => zoom(1 / ZOOM)} />
          <Button icon="minus" label="Zoom out" onClick={() => zoom(ZOOM)} />
          <Button onClick={show}>Whole log</Button>
          <span class="hint">
            Steps {formatNumber(start + 1)} to {formatNumber(end)} of {formatNumber(steps)}
          </span>
        </div>
        <Figure state={state} kind="timeline" steps={span} marked={analysis.marked.value}>
          {(picture, drawing) => (
            <Movable drawing={drawing} span={span} steps={steps} onSpan={show} onPoint={setPlace}>
              {picture}
            </Movable>
          )}
        </Figure>
        <p class="hint step-words" aria-live="polite">
          {words ?? "Drag to move, scroll or double-click to zoom, and point at a step to read it."}
        </p>
      </div>
      <Figure state={state} kind="subjects" />
      <Figure state={state} kind="episodes" />
      <Figure state={state} kind="course" />
    </>
  );
}
