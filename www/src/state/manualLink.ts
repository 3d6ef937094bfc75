import { linkAside } from "./address";

/** A link to a page of the manual, which is named as its file in docs/ is. Without a page it leads to the contents. */
export const manualLink = (page?: string, section?: string) => linkAside({ view: "manual", page, section });
