import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Button } from "./Button";
import { messageOf } from "./format";
import { Notice } from "./Notice";

/** Keeps a fault in one part of the page from taking the rest, and the run, with it. */
export function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((fault) => reportError(fault));
  if (!error) return children;
  return (
    <Notice problem>
      This part of the page could not be drawn ({messageOf(error)}). <Button onClick={retry}>Try again</Button>
    </Notice>
  );
}
