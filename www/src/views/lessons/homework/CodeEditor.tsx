import { lazy } from "../../../ui/lazy";

/** The code box's editor, which is large and so is fetched only for a question that needs it. */
export const CodeEditor = lazy(async () => {
  const [{ Editor }] = await Promise.all([
    import("../../../panels/code/Editor"),
    import("../../../panels/code/code.css"),
  ]);
  return Editor;
});
