import { useEffect } from "preact/hooks";
import { catalogue } from "../engine/facts";
import { Playground } from "../playground/Playground";
import { Notice } from "../ui/Notice";
import { linkValue, reading } from "./address";
import { Contained } from "./Contained";
import { Header } from "./Header";
import { overlays, type View, views } from "./parts";
import "./app.css";

const playground: View = { name: "playground", title: "Playground", Component: Playground, showsRefusal: true };

/** `failure` says why the engine could not start. */
export function App({ failure }: { failure?: string }) {
  const view = views.find(({ name }) => name === linkValue("view")) ?? playground;
  const refusal = view.showsRefusal ? undefined : reading.value?.refusal;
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
            <Contained key={index < overlays.length ? index : view.name}>
              <Part view={view} />
            </Contained>
          ))}
      </main>
    </>
  );
}
