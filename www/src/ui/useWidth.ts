import { useLayoutEffect, useRef, useState } from "preact/hooks";

const waiting: (() => void)[] = [];

function measureNext(): void {
  waiting[0]?.();
  setTimeout(() => {
    waiting.shift();
    if (waiting.length > 0) measureNext();
  });
}

/** A new size redraws a chart. Many in one task would hold up the page, so each after the first has a task of its own. */
function inTurn(measure: () => void): void {
  if (waiting.push(measure) === 1) measureNext();
}

/** The size and font size, in pixels, of the element given the returned `ref`. All are 0 until it is laid out. */
export function useWidth<Element extends HTMLElement>(withHeight = false) {
  const ref = useRef<Element>(null);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  const [fontSize, setFontSize] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      inTurn(() => {
        setWidth(element.clientWidth);
        if (withHeight) setHeight(element.clientHeight);
        setFontSize(Number.parseFloat(getComputedStyle(element).fontSize));
      }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, width, height, fontSize };
}
