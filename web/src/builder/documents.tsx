import { signal, useSignal } from "@preact/signals";
import { save } from "../files.ts";
import type { Paper } from "../python/api.ts";
import { Button, Choice } from "../ui/controls.tsx";
import { capitalised } from "../words.ts";
import { replaced, result, review, toml } from "./config.ts";

export const CONFIG_NAME = "hanoi.toml";

const shownName = signal("");

function Picture({ svg }: { svg: string }) {
  const zoomed = useSignal(false);
  const toggle = () => {
    zoomed.value = !zoomed.value;
  };
  return (
    <button type="button" class="zoom" title="Zoom" aria-pressed={zoomed.value} onClick={toggle}>
      <img
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        alt="The wiring. Connections lists it in words."
      />
    </button>
  );
}

function Content({ paper }: { paper: Paper }) {
  if (paper.html) {
    // This is the project's own Markdown, and any HTML in it has been escaped.
    return <div class="prose" dangerouslySetInnerHTML={{ __html: paper.html }} />;
  }
  if (!paper.rows) {
    return <Picture key={paper.name} svg={paper.text} />;
  }
  const [headings = [], ...rows] = paper.rows;
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{capitalised(heading)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Documents() {
  const papers = result.value?.documents ?? [];
  // Text that is not TOML has no form, so it can be mended only as text.
  const name = review.value?.sections.length ? shownName.value || papers[0]?.name : CONFIG_NAME;
  const paper = papers.find((each) => each.name === name);
  const titles = papers.map(({ name }) => [name, capitalised(name.replace(/\..*/, ""))]);

  return (
    <section class="card documents" aria-label="Documents">
      <header>
        <Choice
          label="Document"
          options={Object.fromEntries([...titles, [CONFIG_NAME, "TOML"]])}
          value={paper?.name ?? CONFIG_NAME}
          onChange={(chosen) => {
            shownName.value = chosen;
          }}
        />
        {paper && (
          <Button
            label={`Save ${paper.name}`}
            icon="save"
            bare
            onClick={!!review.value?.result && (() => save(paper.name, paper.text))}
          />
        )}
      </header>
      {paper ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keys must reach it
        <div class={review.value?.result ? "paper" : "paper stale"} tabIndex={0}>
          <Content paper={paper} />
        </div>
      ) : (
        <textarea
          aria-label={CONFIG_NAME}
          rows={14}
          spellcheck={false}
          placeholder="# Every key has its default. Change one in the form, or type here."
          value={toml.value}
          onInput={({ currentTarget }) => {
            shownName.value = CONFIG_NAME;
            replaced.value = undefined;
            toml.value = currentTarget.value;
          }}
        />
      )}
    </section>
  );
}
