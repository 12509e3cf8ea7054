import { useRef } from "preact/hooks";
import { capitalised } from "../format.ts";
import type { Field as FieldData, Problem, Remedy, Review } from "../python/api.ts";
import { Choice, ProblemText, withCode } from "../ui/controls.tsx";
import { LiveInput } from "../ui/fields.tsx";
import { Icon } from "../ui/icons.tsx";
import { change, spoiledBy } from "./config.ts";

const MOST_CHOICES_IN_A_ROW = 3;
const SECTIONS_OPEN_AT_FIRST = 2;
const YES_AND_NO: Record<string, string> = { true: "Yes", false: "No" };

export function applyRemedy({ field, value }: Remedy): void {
  if (field && value) change(field, value);
}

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
        invalid={wrong}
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

/**
 * A problem marks both the box that it names and the box whose change caused it. Its text goes
 * under the second.
 */
function problemsAt(name: string, problems: Problem[]): { told: Problem[]; isWrong: boolean } {
  const named = problems.filter(({ field }) => field === name);
  if (name === spoiledBy.value) {
    const told = named.length ? named : problems.slice(0, 1);
    return { told, isWrong: told.length > 0 };
  }
  const toldElsewhere = problemsAtCause(problems);
  return { told: named.filter((each) => !toldElsewhere.includes(each)), isWrong: named.length > 0 };
}

function problemsAtCause(problems: Problem[]): Problem[] {
  return spoiledBy.value ? problemsAt(spoiledBy.value, problems).told : [];
}

function Field({ field, problems }: { field: FieldData; problems: Problem[] }) {
  const { told, isWrong } = problemsAt(field.name, problems);
  return (
    <div class="field">
      <label for={field.name} title={field.name}>
        {field.label}
      </label>
      <Control field={field} wrong={isWrong} />
      <div
        id={`${field.name}-help`}
        class={told.length ? "help small problem" : "help small muted"}
      >
        {told.map((problem) => (
          <ProblemText key={problem.text} problem={problem} onRemedy={applyRemedy} />
        ))}
        {!told.length && withCode(capitalised(field.help))}
      </div>
    </div>
  );
}

interface SectionProps {
  section: Review["sections"][number];
  problems: Problem[];
  prominent: boolean;
}

function Section({ section: { title, fields, used }, problems, prominent }: SectionProps) {
  // A section opens when it has a setting or a mistake, and stays open until a person closes it.
  const opened = useRef(prominent);
  opened.current ||= used || fields.some(({ name }) => problemsAt(name, problems).isWrong);
  return (
    <details class="card form-section" open={opened.current}>
      <summary>
        <h2>{title}</h2>
        <Icon name="next" />
      </summary>
      {fields.map((field) => (
        <Field key={field.name} field={field} problems={problems} />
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
