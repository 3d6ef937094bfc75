import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--small)", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, monospace", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)" },
  // The rest of a long line stands further in than its start.
  ".cm-line": { paddingLeft: "9ch", textIndent: "-8.3ch" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--muted)", border: "none" },
  ".at-fault": { background: "var(--problem-wash)", boxShadow: "inset 3px 0 var(--problem)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-wash)" },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.keyword, tags.null, tags.bool], color: "var(--series-5)" },
  { tag: tags.number, color: "var(--series-1)" },
  { tag: tags.string, color: "var(--series-2)" },
  { tag: [tags.definition(tags.propertyName), tags.definition(tags.className)], color: "var(--series-0)" },
]);

/** Where typing replaces a selection, Chromium would carry its colours over in a style that the policy forbids. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || data === null || state.selection.main.empty || state.readOnly) return false;
    view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const fromOutside = Annotation.define<true>();
const changing = new Compartment();

interface Props {
  label: string;
  text: string;
  /** The line to mark, counted from 1. */
  lineAtFault?: number | null;
  onChange: (text: string) => void;
  onRun: () => void;
}

/** CodeMirror. In a shadow root it adds its styles without a `<style>` element, which the page's policy forbids. */
export function Editor(props: Props) {
  const [host, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(undefined), useRef(props)];
  latest.current = props;
  const { label, text, lineAtFault } = props;

  useLayoutEffect(() => {
    const root = host.current?.attachShadow({ mode: "open" });
    const run = () => {
      latest.current.onRun();
      return true;
    };
    const extensions = [
      [theme, syntaxHighlighting(colours), javascriptLanguage, lineNumbers(), EditorView.lineWrapping],
      [history(), indentOnInput(), bracketMatching(), typingOverSelection, changing.of([])],
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isTyped = transactions.some((change) => change.docChanged && !change.annotation(fromOutside));
        if (isTyped) latest.current.onChange(state.doc.toString());
      }),
    ];
    view.current = new EditorView({ doc: text, parent: root, root, extensions });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === text) return;
    view.current?.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: false,
      annotations: fromOutside.of(true),
    });
    view.current?.scrollDOM.scrollTo(0, 0);
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const start = lineAtFault && lineAtFault <= doc.lines ? doc.line(lineAtFault).from : undefined;
    const marks = start === undefined ? [] : Decoration.line({ class: "at-fault" }).range(start);
    const isLocked = Boolean(host.current?.closest("fieldset:disabled"));
    editor.dispatch({
      effects: changing.reconfigure([
        EditorView.decorations.of(Decoration.set(marks)),
        EditorState.readOnly.of(isLocked),
      ]),
    });
    // The editor's own way of scrolling would move the whole page too.
    if (start !== undefined)
      editor.scrollDOM.scrollTop = editor.lineBlockAt(start).top - editor.scrollDOM.clientHeight / 2;
  }, [lineAtFault]);

  return <div ref={host} class="code-editor" />;
}
