import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { chosenFiles } from "../state/files";
import type { DataFile } from "../worker/protocol";

interface Props {
  label: string;
  Icon?: LucideIcon;
  isPrimary?: boolean;
  /** The button stays focusable, so that the keyboard does not lose its place. */
  disabled?: boolean;
  onClick(): unknown;
}

export function Button({ label, Icon, isPrimary, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "button primary" : "button"}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      {Icon && <Icon />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton(props: Props & { Icon: LucideIcon }): JSX.Element {
  const { label, Icon, disabled, onClick } = props;
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon />
    </button>
  );
}

interface FileProps extends Omit<Props, "onClick"> {
  takes?: "file" | "files" | "folder";
  onFiles(files: DataFile[]): unknown;
}

export function FileButton({ takes = "file", onFiles, ...button }: FileProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const choose = (): void => {
    if (!input.current) return;
    input.current.value = "";
    input.current.webkitdirectory = takes === "folder";
    input.current.click();
  };
  return (
    <>
      <Button {...button} onClick={choose} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={takes === "files"}
        onChange={({ currentTarget: { files } }) => files?.length && onFiles(chosenFiles(files))}
      />
    </>
  );
}
