import { linkValue } from "../../state/address";
import { manualLink } from "../../state/manualLink";
import { Notice } from "../../ui/Notice";
import { Article } from "./Article";
import { bodyOf, groups, headingsIn, type Page, pageNamed, plain, sectionName } from "./pages";
import { usePlace } from "./usePlace";
import "./manual.css";

function Sections({ page }: { page: Page }) {
  const headings = headingsIn(bodyOf(page)).filter(({ depth }) => depth === 2);
  if (headings.length === 0) return null;
  return (
    <ul>
      {headings.map(({ text }) => (
        <li key={text}>
          <a href={manualLink(page.name, sectionName(text))}>{plain(text)}</a>
        </li>
      ))}
    </ul>
  );
}

/** Every page, in its group. The open one also lists its sections. */
function Contents({ open }: { open?: Page }) {
  return (
    <nav class={open ? "manual-contents beside-page" : "manual-contents tiles"} aria-label="The manual’s pages">
      {groups.map(({ title, pages }) => (
        <div key={title} class={open ? undefined : "card"}>
          <h2 class="eyebrow">{title}</h2>
          <ul>
            {pages.map((page) => (
              <li key={page.name}>
                <a href={manualLink(page.name)} aria-current={page === open ? "page" : undefined}>
                  {page.title}
                </a>
                {page === open && <Sections page={page} />}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

export function Manual() {
  const name = linkValue("page");
  const page = pageNamed(name);
  const { ref, onClick } = usePlace(name, linkValue("section"));
  return (
    // biome-ignore lint/a11y: it only notes the clicks of its links, which the keyboard makes too
    <div ref={ref} class={page ? "manual" : "manual stack"} onClick={onClick}>
      {page ? (
        <Article key={page.name} page={page} />
      ) : (
        <>
          {name && <Notice problem>The manual has no page named “{name}”. These are its pages.</Notice>}
          <h1 tabIndex={-1}>Manual</h1>
        </>
      )}
      <Contents open={page} />
    </div>
  );
}
