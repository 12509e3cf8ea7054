import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { Board } from "./board/board.tsx";
import { Build } from "./builder/build.tsx";
import { Check } from "./check/check.tsx";
import { Code } from "./code/code.tsx";
import { capitalised } from "./format.ts";
import { Help } from "./help.tsx";
import { Learn } from "./learn/learn.tsx";
import { Play } from "./play/play.tsx";
import { VIEWS, type View, view } from "./route.ts";
import { Button } from "./ui/controls.tsx";
import { Icon, type IconName } from "./ui/icons.tsx";
import { switchTheme, theme } from "./ui/theme.ts";
import { EarlierWork, StorageWarning, UndoOffer } from "./work/earlier.tsx";

const PAGES: Record<View, [IconName, FunctionComponent]> = {
  play: ["towers", () => <Play />],
  learn: ["learn", Learn],
  code: ["code", Code],
  check: ["check", Check],
  build: ["build", Build],
  board: ["board", Board],
};

export function App() {
  const shown = view.value;
  const Page = PAGES[shown][1];
  const dark = theme.value === "dark";
  useEffect(() => {
    document.title = `${capitalised(shown)} · Tower of Hanoi`;
    scrollTo(0, 0);
  }, [shown]);

  return (
    <>
      <header class="masthead">
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M10 5h4" stroke="#ff5d5d" />
            <path d="M7 12h10" stroke="#f5b91e" />
            <path d="M3 19h18" stroke="#2fc77a" />
          </svg>
          Tower of Hanoi
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === shown ? "page" : undefined}>
              <Icon name={PAGES[name][0]} />
              {capitalised(name)}
            </a>
          ))}
        </nav>
        <div class="row end">
          <EarlierWork />
          <Button
            label={dark ? "Use the light theme" : "Use the dark theme"}
            icon={dark ? "sun" : "moon"}
            bare
            onClick={switchTheme}
          />
          <Help />
        </div>
      </header>
      <UndoOffer />
      <main class={`view-${shown}`}>
        <StorageWarning />
        <Page />
      </main>
    </>
  );
}
