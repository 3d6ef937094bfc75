import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The width and font size, in pixels, of the element given the returned `ref`. Both are 0 until it is laid out. */
export function useWidth<Element extends HTMLElement>() {
  const ref = useRef<Element>(null);
  const [width, setWidth] = useState(0);
  const [fontSize, setFontSize] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      setWidth(element.clientWidth);
      setFontSize(Number.parseFloat(getComputedStyle(element).fontSize));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, width, fontSize };
}
