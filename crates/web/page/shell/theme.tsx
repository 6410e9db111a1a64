import { effect, signal } from "@preact/signals";
import { Moon, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../ui/button";

const KEY = "tiebreak-theme";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal(system.matches ? "dark" : "light");
system.addEventListener("change", () => {
  systemTheme.value = system.matches ? "dark" : "light";
});

const chosen = signal(withStorage((storage) => storage.getItem(KEY)));
effect(() => {
  document.documentElement.dataset.theme = chosen.value ?? systemTheme.value;
});

/** A browser that denies storage throws at the mere mention of it. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function ThemeButton(): JSX.Element {
  const other = (chosen.value ?? systemTheme.value) === "dark" ? "light" : "dark";
  const choose = (): void => {
    chosen.value = other;
    withStorage((storage) => storage.setItem(KEY, other));
  };
  return (
    <IconButton
      Icon={other === "dark" ? Moon : Sun}
      label={`Use the ${other} theme`}
      onClick={choose}
    />
  );
}
