import { changeLink } from "../engine/links";
import icon from "../icon.svg";
import { Restrictable } from "../panels/Restrictable";
import { address, isLocked, linkAside, linkValue, NO_LESSON } from "../state/address";
import { Button } from "../ui/Button";
import { lazy } from "../ui/lazy";
import { Menu } from "../ui/Menu";
import { About } from "./menus/About";
import { isRestricted } from "./menus/classLink";
import { PresentButton } from "./present/Presenting";
import { switchTheme } from "./theme";
import type { View } from "./View";

const Share = lazy(() => import("./menus/Share").then((module) => module.Share));
const Export = lazy(() => import("./menus/Export").then((module) => module.Export));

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
      <Restrictable name="views">
        <nav aria-label="Views">
          {views.map((view) => (
            <a
              key={view.name}
              href={isLocked("views") && view !== current ? undefined : linkTo(view)}
              aria-current={view === current ? "page" : undefined}
            >
              <span class={view.shortTitle && "long-title"}>{view.title}</span>
              {view.shortTitle && <span aria-hidden="true" data-short={view.shortTitle} />}
            </a>
          ))}
        </nav>
      </Restrictable>
      <div class="tools">
        <Restrictable name="about">
          <Menu title="What is a PSR?" icon="question">
            <About />
          </Menu>
        </Restrictable>
        <Restrictable name="share">
          <Menu title="Share" icon="link">
            <Share view={current} />
          </Menu>
        </Restrictable>
        <Restrictable name="export">
          <Menu title="Export" icon="download">
            <Export view={current} />
          </Menu>
        </Restrictable>
        <PresentButton />
        <Button kind="quiet" icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
    </header>
  );
}
