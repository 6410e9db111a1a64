import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Fault } from "../engine/fault";
import { capitalised, words } from "./format";
import { Problem } from "./problem";

interface Labelled {
  label: string;
  /** In a table, whose heading says the same to the eye. */
  hidesLabel?: boolean;
  fault?: Fault;
}

export function Field(props: Labelled & { id: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="field" data-invalid={props.fault !== undefined}>
      <label for={props.id} class={props.hidesLabel ? "unseen" : undefined}>
        {props.label}
      </label>
      {props.children}
      <Problem fault={props.fault} />
    </div>
  );
}

interface NumberProps extends Labelled {
  value: number | undefined;
  /** What an empty field stands for. Without it the field keeps its last number. */
  placeholder?: string;
  min?: number;
  max?: number;
  step?: number;
  onChange(value: number): void;
  onClear?(): void;
}

export function NumberField(props: NumberProps): JSX.Element {
  const { value, placeholder, min = 0, max, step, onChange, onClear } = props;
  const id = useId();
  // On its way to a number, the text may be empty or a lone minus sign.
  const [draft, setDraft] = useState<{ text: string; of: number | undefined }>();
  const type = ({ value: text, valueAsNumber: number }: HTMLInputElement): void => {
    const isWhole = Number.isSafeInteger(number);
    setDraft({ text, of: isWhole ? number : onClear && text === "" ? undefined : value });
    if (isWhole) onChange(number);
    else if (text === "") onClear?.();
  };
  return (
    <Field {...props} id={id}>
      <input
        {...{ id, placeholder, min, max, step }}
        type="number"
        aria-invalid={props.fault !== undefined}
        value={draft && draft.of === value ? draft.text : (value ?? "")}
        onInput={(event) => type(event.currentTarget)}
        onBlur={() => setDraft(undefined)}
      />
    </Field>
  );
}

interface TextProps extends Labelled {
  value: string;
  placeholder?: string;
  /** More than one makes it a text area. */
  rows?: number;
  onChange(value: string): void;
}

export function TextField(props: TextProps): JSX.Element {
  const { value, placeholder, rows, onChange } = props;
  const id = useId();
  const common = {
    ...{ id, value, placeholder, spellcheck: false, "aria-invalid": props.fault !== undefined },
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <Field {...props} id={id}>
      {rows ? <textarea {...common} rows={rows} /> : <input {...common} type="text" />}
    </Field>
  );
}

/** A value, or a value and what to call it. */
export type Choice<Value> = Value | readonly [Value, string];

function named<Value extends string>(choice: Choice<Value>): readonly [Value, string] {
  return typeof choice === "string" ? [choice, capitalised(words(choice))] : choice;
}

interface ChoiceProps<Value> extends Labelled {
  value: Value;
  choices: readonly Choice<Value>[];
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { value, onChange } = props;
  const id = useId();
  const choices = props.choices.map(named);
  // A file may spell its value in another way.
  if (!choices.some(([choice]) => choice === value)) choices.unshift([value, value]);
  return (
    <Field {...props} id={id}>
      <select id={id} value={value} onChange={(it) => onChange(it.currentTarget.value as Value)}>
        {choices.map(([choice, name]) => (
          <option key={choice} value={choice}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** A few choices, all in sight. */
export function Segments<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {props.choices.map(named).map(([choice, text]) => (
        <label key={choice}>
          <input
            type="radio"
            name={name}
            checked={choice === props.value}
            onChange={() => props.onChange(choice)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

interface CheckProps extends Labelled {
  value: boolean | undefined;
  onChange(value: boolean): void;
}

export function Checkbox({ label, hidesLabel, value, onChange }: CheckProps): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value ?? false}
        onChange={(it) => onChange(it.currentTarget.checked)}
      />
      <span class={hidesLabel ? "unseen" : undefined}>{label}</span>
    </label>
  );
}
