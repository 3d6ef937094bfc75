import { useEffect, useRef, useState } from "preact/hooks";

/** Whether any of the element given the returned `ref` is in the window. A view that is not can rest. */
export function useOnScreen<Element extends HTMLElement>(rootMargin?: string) {
  const ref = useRef<Element>(null);
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin,
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return { ref, onScreen };
}
