import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Fault } from "../engine/fault";
import { droppedFiles } from "../state/files";
import { Button } from "../ui/button";
import { Problem } from "../ui/problem";
import type { Game } from "./game";
import { takeFiles } from "./intake";
import { Notices } from "./notices";
import { ThemeButton } from "./theme";
import { Toolbar } from "./toolbar";

/** The keys and drops that work anywhere on the page. */
function useShortcuts(game: Game): void {
  useEffect(() => {
    const listeners = new AbortController();
    const press = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const { target } = event;
      // Text that is being typed has the browser's own undo.
      const isTyping = target instanceof Element && target.matches("textarea, [type=text]");
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      if (isTyping && (target as HTMLInputElement).value !== "") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) game.store.redo();
      else game.store.undo();
    };
    const drop = async (event: DragEvent): Promise<void> => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") await takeFiles(game, await droppedFiles(event.dataTransfer));
    };
    addEventListener("keydown", press, listeners);
    addEventListener("dragover", drop, listeners);
    addEventListener("drop", drop, listeners);
    return () => listeners.abort();
  }, [game]);
}

/** A screen that cannot be drawn leaves the toolbar, and so the user's work, in reach. */
function Guarded({ game }: { game: Game }): JSX.Element {
  const [thrown, retry] = useErrorBoundary();
  if (!thrown) return <game.Screen />;
  return (
    <div class="panel">
      <Problem fault={new Fault(`This could not be drawn: ${Fault.of(thrown).message}`)} />
      <Button label="Try again" onClick={retry} />
    </div>
  );
}

export function App({ games, game }: { games: readonly Game[]; game: Game }): JSX.Element {
  useShortcuts(game);
  return (
    <div class="app" data-game={game.id}>
      <header class="masthead">
        <span class="brand">
          <img src="icon.svg" alt="" />
          Tiebreak
        </span>
        <nav aria-label="Games">
          {games.map(({ id, name, shortName, Icon }) => (
            <a key={id} href={`#${id}`} data-game={id} aria-current={id === game.id && "page"}>
              <Icon />
              <span class="when-wide">{name}</span>
              <span class="when-narrow">{shortName}</span>
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main key={game.id}>
        <div class="heading">
          <div>
            <h1>{game.name}</h1>
            <p>{game.purpose}</p>
          </div>
          <Toolbar game={game} />
        </div>
        <Guarded game={game} />
      </main>
      <footer>
        Every answer is worked out in this page, and nothing leaves it. The games belong to their
        publishers, who have no part in this project.
      </footer>
      <Notices />
    </div>
  );
}
