import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Problem, Remedy } from "../python/api.ts";
import { Icon, type IconName } from "./icons.tsx";

interface ButtonProps {
  label: string;
  /** False while it cannot be pressed. */
  onClick: (() => void) | false;
  icon?: IconName;
  /** Shows the icon alone; the label is for a tooltip and a screen reader. */
  bare?: boolean;
  primary?: boolean;
}

export function Button({ label, onClick, icon, bare, primary }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button${bare ? " bare" : ""}${primary ? " primary" : ""}`}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      // With `disabled`, a focused button would lose the focus when it became unavailable.
      aria-disabled={!onClick}
      onClick={onClick || undefined}
    >
      {icon && <Icon name={icon} />}
      {!bare && label}
    </button>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
  invalid?: boolean;
}

/** Radio buttons that look like one switch. */
export function Choice<Value extends string>(props: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={props.label} aria-invalid={props.invalid}>
      {(Object.keys(props.options) as Value[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          <span>{props.options[option]}</span>
        </label>
      ))}
    </div>
  );
}

interface StepperProps {
  text: string;
  less: [label: string, act: (() => void) | false];
  more: [label: string, act: (() => void) | false];
}

export function Stepper({ text, less, more }: StepperProps) {
  const button = ([label, act]: StepperProps["less"], icon: IconName) => (
    <Button label={label} icon={icon} bare onClick={act} />
  );
  return (
    <div class="stepper">
      {button(less, "minus")}
      <output>{text}</output>
      {button(more, "plus")}
    </div>
  );
}

interface CardProps {
  title: string;
  class?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, class: extra = "", actions, children }: CardProps) {
  return (
    <section class={`card ${extra}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** Shows whatever a message has between backquotes as code. */
export function withCode(text: string): ComponentChildren {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

export type Tone = "good" | "bad" | "warn";

export function Notice(props: { kind: Tone; children: ComponentChildren }) {
  const icon = ({ good: "right", bad: "close", warn: "warning" } as const)[props.kind];
  return (
    <div class={`notice ${props.kind}`} role={props.kind === "good" ? "status" : "alert"}>
      <Icon name={icon} />
      <div>{typeof props.children === "string" ? withCode(props.children) : props.children}</div>
    </div>
  );
}

interface ProblemProps {
  problem: Problem;
  /** Applies a remedy. Without it, a remedy gets no button. */
  onRemedy?: (remedy: Remedy) => void;
}

export function ProblemText({ problem: { text, remedy }, onRemedy }: ProblemProps) {
  return (
    <div class="problem-text">
      <p>{withCode(text)}</p>
      {remedy && onRemedy && <Button label={remedy.label} onClick={() => onRemedy(remedy)} />}
    </div>
  );
}

/** A notice that lists problems. With no problems, there is no notice. */
export function Problems(
  props: { kind: Tone; problems?: Problem[] } & Pick<ProblemProps, "onRemedy">,
) {
  if (!props.problems?.length) return null;
  return (
    <Notice kind={props.kind}>
      {props.problems.map((problem) => (
        <ProblemText key={problem.text} problem={problem} onRemedy={props.onRemedy} />
      ))}
    </Notice>
  );
}

/** With no fraction, the bar shows only that work is going on. */
export function Progress({ text, fraction }: { text: string; fraction?: number }) {
  return (
    <div class="progress">
      {fraction === undefined ? (
        <progress key="endless" aria-label={text} />
      ) : (
        <progress aria-label={text} max={1} value={fraction} />
      )}
      {text}
    </div>
  );
}
