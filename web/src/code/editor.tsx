/** A Python editor, made with CodeMirror, which can mark one line. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface MarkedLine {
  number: number;
  kind: "present" | "wrong";
}

const markLine = StateEffect.define<DecorationSet>();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(markLine))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

interface Props {
  text: string;
  marked: MarkedLine | undefined;
  onChange: (text: string) => void;
  onRun: () => void;
}

export function Editor(props: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const run = () => {
      latest.current.onRun();
      return true;
    };
    const editor = new EditorView({
      parent: holder.current as Element,
      doc: latest.current.text,
      extensions: [
        pythonLanguage,
        syntaxHighlighting(colours),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        lineNumbers(),
        history(),
        markedLine,
        keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        // The view opens a dropped file itself, so the editor must not also paste it.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
        EditorView.contentAttributes.of({ "aria-label": "Your program" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  // Text that came from a file or a link goes in as an edit, so that Undo brings back the old text.
  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== props.text) {
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: props.text } });
    }
  }, [props.text]);

  const { number = 0, kind } = props.marked ?? {};
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    if (number < 1 || number > editor.state.doc.lines) {
      editor.dispatch({ effects: markLine.of(Decoration.none) });
      return;
    }
    const { from } = editor.state.doc.line(number);
    const mark = Decoration.line({ class: `line-${kind}` }).range(from);
    editor.dispatch({ effects: markLine.of(Decoration.set(mark)) });
    // Only the editor scrolls. Its own scrollIntoView would pull a phone's page away from the towers.
    const { top, bottom } = editor.lineBlockAt(from);
    const { scrollTop, clientHeight } = editor.scrollDOM;
    if (top < scrollTop || bottom > scrollTop + clientHeight) {
      editor.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  }, [number, kind]);

  return <div class="editor" ref={holder} />;
}
