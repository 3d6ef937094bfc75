import { useEffect } from "preact/hooks";
import { catalogue } from "../engine/facts";
import { checkedLink, linkValue } from "../state/address";
import { ErrorBoundary } from "../ui/ErrorBoundary";
import { Notice } from "../ui/Notice";
import { Playground } from "../views/playground/Playground";
import { Header } from "./Header";
import type { View } from "./View";
import { overlays, views } from "./views";
import "./app.css";

const playground: View = { name: "playground", title: "Playground", Component: Playground, showsRefusal: true };

/** `failure` says why the engine could not start. */
export function App({ failure }: { failure?: string }) {
  const view = views.find(({ name }) => name === linkValue("view")) ?? playground;
  const refusal = view.showsRefusal ? undefined : checkedLink.value?.refusal;
  const ready = catalogue.value.learners.length > 0;
  useEffect(() => {
    document.title = view === playground ? "PSR Playground" : `${view.title} · PSR Playground`;
    // A link at the foot of one view would otherwise open the next at its foot.
    return () => scrollTo(0, 0);
  }, [view]);
  return (
    <>
      <Header views={[playground, ...views]} current={view} />
      <main class="stack" data-view={view.name}>
        {(failure ?? refusal) && <Notice problem>{failure ?? refusal}</Notice>}
        {!ready && !failure && <p class="muted">Loading the learners…</p>}
        {ready &&
          [...overlays, view.Component].map((Part, index) => (
            <ErrorBoundary key={index < overlays.length ? index : view.name}>
              <Part view={view} />
            </ErrorBoundary>
          ))}
      </main>
    </>
  );
}
