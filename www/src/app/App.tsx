import { useEffect } from "preact/hooks";
import { checkedLink, engineFailure, linkValue } from "../state/address";
import { filesListed } from "../state/files/restore";
import { ErrorBoundary } from "../ui/ErrorBoundary";
import { Notice } from "../ui/Notice";
import { Playground } from "../views/playground/Playground";
import { Header } from "./Header";
import type { View } from "./View";
import { overlays, views } from "./views";
import "./app.css";

const playground: View = { name: "playground", title: "Playground", Component: Playground, showsRefusal: true };

export function App() {
  const view = views.find(({ name }) => name === linkValue("view")) ?? playground;
  const problem = engineFailure.value ?? (view.showsRefusal ? undefined : checkedLink.value?.refusal?.message);
  // The other views look for the user's files as they open.
  const parts = view === playground || filesListed.value ? [...overlays, view.Component] : overlays;
  useEffect(() => {
    document.title = view === playground ? "PSR Playground" : `${view.title} · PSR Playground`;
    // A link at the foot of one view would otherwise open the next at its foot.
    return () => scrollTo(0, 0);
  }, [view]);
  return (
    <>
      <Header views={[playground, ...views]} current={view} />
      <main class="stack" data-view={view.name}>
        {problem && <Notice problem>{problem}</Notice>}
        {parts.map((Part, index) => (
          <ErrorBoundary key={index < overlays.length ? index : view.name}>
            <Part view={view} />
          </ErrorBoundary>
        ))}
      </main>
    </>
  );
}
