import { useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useId } from "preact/hooks";
import type { Problem } from "../python/api.ts";

type LiveInputProps = Omit<ComponentProps<"input">, "value" | "type" | "list" | "role"> & {
  value: string;
  onType?: (text: string) => void;
  /** Called when Enter is pressed. It resolves to whether the text was accepted. */
  onEnter?: (text: string) => Promise<boolean>;
};

/** Shows a value that changes by itself, but leaves the text alone while someone is typing. */
export function LiveInput({ value, onType, onEnter, ...attributes }: LiveInputProps) {
  const typed = useSignal<string | undefined>(undefined);
  return (
    <input
      {...attributes}
      type="text"
      autocomplete="off"
      spellcheck={false}
      value={typed.value ?? value}
      onFocus={({ currentTarget }) => {
        typed.value = value;
        if (onEnter) currentTarget.select();
      }}
      onInput={({ currentTarget }) => {
        typed.value = currentTarget.value;
        onType?.(currentTarget.value);
      }}
      onBlur={() => {
        typed.value = undefined;
      }}
      onKeyDown={async ({ key, currentTarget }) => {
        if (key !== "Enter" || !currentTarget.reportValidity()) return;
        // Leaving the box lets the keys steer the towers again.
        if (await onEnter?.(currentTarget.value)) currentTarget.blur();
      }}
    />
  );
}

/** A box with choices is a menu, in which the placeholder stands for no value. */
export type OptionBox = [label: string, placeholder: string, choices?: Record<string, string>];

interface OptionsProps {
  fields: Record<string, OptionBox>;
  values: Record<string, string>;
  onChange: (values: Record<string, string>) => void;
  /** A box is marked as wrong if one of these problems names it. */
  problems?: Problem[];
}

/** Small boxes in a row. */
export function Options({ fields, values, onChange, problems }: OptionsProps) {
  const id = useId();
  return (
    <div class="options">
      {Object.entries(fields).map(([name, [label, placeholder, choices]]) => {
        const shared = {
          id: id + name,
          value: values[name] ?? "",
          "aria-invalid": problems?.some(({ field }) => field === name),
          onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
            onChange({ ...values, [name]: currentTarget.value }),
        };
        return (
          <div key={name}>
            <label for={shared.id}>{label}</label>
            {choices ? (
              <select {...shared}>
                {Object.entries({ "": placeholder, ...choices }).map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </select>
            ) : (
              <input {...shared} autocomplete="off" placeholder={placeholder} />
            )}
          </div>
        );
      })}
    </div>
  );
}
