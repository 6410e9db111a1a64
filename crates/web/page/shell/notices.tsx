/** News that belongs to no place on the screen. A complaint stays until it is dismissed. */

import { signal } from "@preact/signals";
import { Check, CircleAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../ui/button";

const SHOWN_MS = 3500;

const notice = signal<{ text: string; isComplaint: boolean }>();

export function announce(text: string): void {
  const news = { text, isComplaint: false };
  notice.value = news;
  setTimeout(() => notice.value === news && dismiss(), SHOWN_MS);
}

export function complain(text: string): void {
  notice.value = { text, isComplaint: true };
}

function dismiss(): void {
  notice.value = undefined;
}

export function Notices(): JSX.Element {
  const shown = notice.value;
  return (
    <div class="notices" role="status">
      {shown && (
        <div class="notice" data-complaint={shown.isComplaint}>
          {shown.isComplaint ? <CircleAlert /> : <Check />}
          <span>{shown.text}</span>
          {shown.isComplaint && <IconButton Icon={X} label="Dismiss" onClick={dismiss} />}
        </div>
      )}
    </div>
  );
}
