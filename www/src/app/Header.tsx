import { changeLink } from "../engine/links";
import icon from "../icon.svg";
import { PresentButton } from "../present/Presenting";
import { Button } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { About } from "./About";
import { address, isLocked, linkAside, linkValue, NO_LESSON } from "./address";
import { isRestricted } from "./classLink";
import { Guarded } from "./Guarded";
import { lazy } from "./lazy";
import type { View } from "./parts";
import { switchTheme } from "./theme";

const Share = lazy(() => import("./Share").then((module) => module.Share));
const Export = lazy(() => import("./Export").then((module) => module.Export));

export function Header({ views, current }: { views: View[]; current: View }) {
  const linkTo = (view: View) => {
    const changes = {
      view: view === views[0] ? undefined : view.name,
      // From inside a lesson, its tab leads to the list. A lesson's text stays out of the other views' links.
      ...((view === current || linkValue("lesson_text")) && NO_LESSON),
    };
    return view.independent ? linkAside(changes) : changeLink(address.value, changes);
  };
  // Starting again would change what a class link has locked.
  const home = isRestricted() ? {} : { href: "#", title: "Start again from the first experiment" };
  return (
    <header class="masthead">
      <a class="brand" {...home}>
        <img src={icon} alt="" /> PSR Playground
      </a>
      <Guarded name="views">
        <nav aria-label="Views">
          {views.map((view) => (
            <a
              key={view.name}
              href={isLocked("views") && view !== current ? undefined : linkTo(view)}
              aria-current={view === current ? "page" : undefined}
            >
              {view.title}
            </a>
          ))}
        </nav>
      </Guarded>
      <div class="tools">
        <Guarded name="about">
          <Menu title="What is a PSR?" icon="question">
            <About />
          </Menu>
        </Guarded>
        <Guarded name="share">
          <Menu title="Share" icon="link">
            <Share view={current} />
          </Menu>
        </Guarded>
        <Guarded name="export">
          <Menu title="Export" icon="download">
            <Export view={current} />
          </Menu>
        </Guarded>
        <PresentButton />
        <Button kind="quiet" icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
    </header>
  );
}
