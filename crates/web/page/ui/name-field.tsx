import type { JSX } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import { Fault } from "../engine/fault";
import { Field } from "./fields";

const MAX_OFFERS = 8;

interface Props {
  label: string;
  hidesLabel?: boolean;
  placeholder?: string;
  names: readonly string[] | undefined;
  /** What is there now. Without it the field adds to a list, and is empty again afterwards. */
  value?: string;
  fault?: Fault;
  /** If it throws, the text stays and gets the message. */
  onEnter(text: string): unknown;
}

function folded(name: string): string {
  return name
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}+/]/gu, "")
    .toLowerCase();
}

/** The names that hold the text: first those that start with it, the shortest foremost. */
function useOffers(names: readonly string[] | undefined, text: string | undefined): string[] {
  const keyed = useMemo(() => (names ?? []).map((name) => ({ name, key: folded(name) })), [names]);
  const part = folded(text ?? "");
  if (part === "") return [];
  const rank = ({ key }: { key: string }): number => {
    // Drill 20 goes before drill 201, however long its name.
    const isWhole = key.startsWith(part) && !/\d/.test(key.charAt(part.length));
    return (isWhole ? 0 : 1000) + key.length;
  };
  const found = keyed.filter(({ key }) => key.includes(part)).sort((a, b) => rank(a) - rank(b));
  return found.slice(0, MAX_OFFERS).map(({ name }) => name);
}

/** A text field that completes names. Enter takes the marked offer, or else the text as typed. */
export function NameField(props: Props): JSX.Element {
  const { names, value, placeholder, onEnter } = props;
  const id = useId();
  const [text, setText] = useState<string>();
  const [marked, setMarked] = useState(0);
  const [isOpen, setOpen] = useState(false);
  const [refusal, setRefusal] = useState<Fault>();
  const offers = useOffers(names, isOpen ? text : undefined);
  const fault = refusal ?? props.fault;

  const enter = async (name: string): Promise<void> => {
    setOpen(false);
    if (name === "" && value === undefined) return;
    try {
      await onEnter(name);
      setText((now) => (now === text ? undefined : now));
    } catch (thrown) {
      setRefusal(Fault.of(thrown));
    }
  };
  const type = (typed: string): void => {
    setText(typed);
    setMarked(0);
    setOpen(true);
    setRefusal(undefined);
  };
  const press = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
    if (event.key === "Enter" && text !== undefined) enter(offers[marked] ?? text.trim());
    else if (offers.length === 0) return;
    else if (step !== undefined) setMarked((marked + step) % offers.length);
    else if (event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  };
  const leave = (): void => {
    if (value !== undefined && text !== undefined) enter(text.trim());
    setOpen(false);
  };

  return (
    <Field {...props} id={id} fault={fault}>
      <div class="completing">
        <input
          id={id}
          type="text"
          role="combobox"
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="done"
          spellcheck={false}
          placeholder={placeholder}
          value={text ?? value ?? ""}
          aria-invalid={fault !== undefined}
          aria-autocomplete="list"
          aria-expanded={offers.length > 0}
          aria-controls={`${id}-offers`}
          aria-activedescendant={offers.length > 0 ? `${id}-${marked}` : undefined}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={press}
          onBlur={leave}
        />
        <div id={`${id}-offers`} role="listbox" aria-label="Names" hidden={offers.length === 0}>
          {offers.map((name, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are the text field's.
            <div
              key={name}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === marked}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => enter(name)}
            >
              {name}
            </div>
          ))}
        </div>
      </div>
    </Field>
  );
}
