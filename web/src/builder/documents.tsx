import { signal, useSignal } from "@preact/signals";
import { save } from "../files.ts";
import { capitalised } from "../format.ts";
import type { BuildDocument } from "../python/api.ts";
import { Button, Choice, Problems } from "../ui/controls.tsx";
import { result, retype, review, toml } from "./config.ts";
import { applyRemedy } from "./form.tsx";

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

function Content({ shown }: { shown: BuildDocument }) {
  if (shown.html) {
    // This is the project's own Markdown, and any HTML in it has been escaped.
    return <div class="prose" dangerouslySetInnerHTML={{ __html: shown.html }} />;
  }
  if (!shown.rows) {
    return <Picture key={shown.name} svg={shown.text} />;
  }
  const [headings = [], ...rows] = shown.rows;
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
  const documents = result.value?.documents ?? [];
  // Text that is not TOML has no form, so it can be mended only as text.
  const name = review.value?.sections.length ? shownName.value || documents[0]?.name : CONFIG_NAME;
  const shown = documents.find((each) => each.name === name);
  const titles = documents.map(({ name }) => [name, capitalised(name.replace(/\..*/, ""))]);

  return (
    <section class="card documents" aria-label="Documents">
      <header>
        <Choice
          label="Document"
          options={Object.fromEntries([...titles, [CONFIG_NAME, "TOML"]])}
          value={shown?.name ?? CONFIG_NAME}
          onChange={(chosen) => {
            shownName.value = chosen;
          }}
        />
        <Button
          label="Print"
          icon="print"
          bare
          onClick={!!(review.value?.result || !shown) && (() => print())}
        />
        {shown && (
          <Button
            label={`Save ${shown.name}`}
            icon="save"
            bare
            onClick={!!review.value?.result && (() => save(shown.name, shown.text))}
          />
        )}
      </header>
      <h1 class="on-paper">Tower of Hanoi: {shown?.name ?? CONFIG_NAME}</h1>
      {!shown && <pre class="on-paper">{toml.value}</pre>}
      {shown ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keys must reach it
        <div class={review.value?.result ? "paper" : "paper stale"} tabIndex={0}>
          <Problems kind="warn" problems={shown.advice} onRemedy={applyRemedy} />
          <Content shown={shown} />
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
            retype(currentTarget.value);
          }}
        />
      )}
    </section>
  );
}
