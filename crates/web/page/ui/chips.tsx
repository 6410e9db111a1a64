import { X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "./button";

interface Props {
  label: string;
  names: string[];
  onRemove(index: number): void;
}

/** A short list whose items can be taken out. */
export function Chips({ label, names, onRemove }: Props): JSX.Element | null {
  if (names.length === 0) return null;
  return (
    <ul class="chips" aria-label={label}>
      {names.map((name, index) => (
        <li key={index}>
          {name}
          <IconButton Icon={X} label={`Remove ${name}`} onClick={() => onRemove(index)} />
        </li>
      ))}
    </ul>
  );
}
