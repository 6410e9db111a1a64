import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./button";

interface Props {
  title: string;
  children: ComponentChildren;
  onClose(): void;
  onDrop?(event: DragEvent): void;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, children, onClose, onDrop }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose} onDrop={onDrop}>
      <div class="panel-head">
        <h2 id={id}>{title}</h2>
        <IconButton Icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
