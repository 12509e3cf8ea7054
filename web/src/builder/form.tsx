import { useRef } from "preact/hooks";
import type { Field as FieldData, Review } from "../python/api.ts";
import { Choice, withCode } from "../ui/controls.tsx";
import { LiveInput } from "../ui/fields.tsx";
import { Icon } from "../ui/icons.tsx";
import { capitalised } from "../words.ts";
import { change } from "./config.ts";

const MOST_CHOICES_IN_A_ROW = 3;
const SECTIONS_OPEN_AT_FIRST = 2;
const YES_AND_NO: Record<string, string> = { true: "Yes", false: "No" };

function Control({ field, wrong }: { field: FieldData; wrong: boolean }) {
  const { name, value, choices } = field;
  const shared = { id: name, "aria-invalid": wrong, "aria-describedby": `${name}-help` };
  const titled = (choice: string) => YES_AND_NO[choice] ?? capitalised(choice);
  if (!choices.length) {
    return (
      <LiveInput
        {...shared}
        inputMode={field.numeric ? "numeric" : "text"}
        placeholder={field.placeholder}
        value={value}
        onType={(typed) => change(name, typed)}
      />
    );
  }
  if (choices.length <= MOST_CHOICES_IN_A_ROW) {
    const options = Object.fromEntries(choices.map((choice) => [choice, titled(choice)]));
    return (
      <Choice
        label={field.label}
        options={options}
        value={value}
        onChange={(choice) => change(name, choice)}
      />
    );
  }
  return (
    <select {...shared} value={value} onChange={(event) => change(name, event.currentTarget.value)}>
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {titled(choice)}
        </option>
      ))}
    </select>
  );
}

function Field({ field, problem }: { field: FieldData; problem: string | undefined }) {
  return (
    <div class="field">
      <label for={field.name} title={field.name}>
        {field.label}
      </label>
      <Control field={field} wrong={!!problem} />
      <p id={`${field.name}-help`} class={problem ? "small problem" : "small muted"}>
        {withCode(problem ?? capitalised(field.help))}
      </p>
    </div>
  );
}

interface SectionProps {
  section: Review["sections"][number];
  problems: string[];
  prominent: boolean;
}

function Section({ section: { title, fields, used }, problems, prominent }: SectionProps) {
  // A message begins with the key that it is about.
  const problemWith = (name: string) => problems.find((text) => text.split(/[ :]/)[0] === name);
  // It opens by itself, but only a person closes it.
  const opened = useRef(prominent);
  opened.current ||= used || fields.some(({ name }) => problemWith(name));
  return (
    <details class="card form-section" open={opened.current}>
      <summary>
        <h2>{title}</h2>
        <Icon name="next" />
      </summary>
      {fields.map((field) => (
        <Field key={field.name} field={field} problem={problemWith(field.name)} />
      ))}
    </details>
  );
}

export function Form({ review: { sections, problems } }: { review: Review }) {
  return (
    <>
      {sections.map((section, index) => (
        <Section
          key={section.title}
          section={section}
          problems={problems}
          prominent={index < SECTIONS_OPEN_AT_FIRST}
        />
      ))}
    </>
  );
}
